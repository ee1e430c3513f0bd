// Strings become text nodes. Nothing on this page is ever parsed as HTML.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function showError(within, error) {
  Object.assign(within.querySelector(".error"), { textContent: error ?? "", hidden: !error });
}
