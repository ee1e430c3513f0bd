// One person's list of messages.
import { element } from "./dom.js";
import { markdown } from "./markdown.js";

const PICTURE = [550, 350]; // The most room that Discord gives one.
const [ROW, TEXT, SEPARATOR] = [1, 10, 14];
const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

export class Messages {
  #list;
  #shown = new Map(); // By id: the element, and the JSON that it was made from.
  #address = null; // Of the channel that is shown.
  #unseen = null; // The first news, or a screen that has any, until it has been brought into view.

  constructor(list) {
    this.#list = list;
  }

  get hasNews() {
    return this.#unseen !== null;
  }

  // `context` is as for `markdown`, with `tap` and the `address` of this person's files.
  update(messages, context) {
    const before = this.#shown;
    this.#shown = new Map();
    for (const message of messages) {
      const json = JSON.stringify(message);
      const old = before.get(message.id);
      const node = old?.json === json ? old.node : article(message, context);
      if (!old) this.#list.append(node);
      else if (old.node !== node) old.node.replaceWith(node);
      const isNews = !old || (old.node !== node && node.querySelector(".card .row"));
      const isScreen = isNews && message.private && message.colour;
      if (isScreen || (this.#unseen ? old?.node === this.#unseen : isNews)) this.#unseen = node;
      this.#shown.set(message.id, { node, json });
    }
    for (const [id, { node }] of before) if (!this.#shown.has(id)) node.remove();
    if (this.#address !== context.address) this.#unseen = this.#list.lastElementChild;
    this.#address = context.address;
  }

  // To the end, unless that would hide the start of the news. A card's buttons are in sight either way.
  showNews() {
    if (!this.#unseen || !this.#list.offsetParent) return;
    this.#list.scrollTop = this.#unseen.offsetTop;
    this.#unseen.querySelector(".card .row:last-of-type")?.scrollIntoView({ block: "nearest" });
    this.#unseen = null;
  }
}

function article(message, context) {
  const control = (each) => (each.options ? menu : button)(each, (option) => context.tap(message.id, each, option));
  const files = message.files.map((file) => attachment(file, `${context.address}files/${message.id}/${file.id}`));
  const text = (words) => element("div", { className: "text" }, ...markdown(words, context));
  const part = ({ type, content, components }) => {
    if (type === ROW) return element("div", { className: "row" }, ...components.map(control));
    if (type === TEXT) return text(content);
    return type === SEPARATOR ? element("hr") : files.shift();
  };
  const parts = message.parts.map(part);
  const body = element("div", { className: message.colour ? "card" : "plain" });
  body.append(...(message.colour ? parts : [text(message.text), ...files, ...parts]));
  body.style.setProperty("--accent", message.colour);
  return element(
    "article",
    { className: message.private ? "private" : "" },
    message.caption && element("p", { className: "caption" }, message.caption),
    element("p", { className: "author" }, "Orienteer", element("span", {}, "APP")),
    body,
    message.private && element("p", { className: "only" }, "Only you can see this"),
  );
}

function attachment({ name, alt, size }, href) {
  if (!size) return element("a", { className: "download", href, download: name }, `Download ${name}`);
  const [width, height] = size.map((side) => side * Math.min(1, PICTURE[0] / size[0], PICTURE[1] / size[1]));
  const picture = element("img", { src: href, alt: alt ?? name, width, height });
  return element("a", { className: "picture", href, target: "_blank", title: "Open at full size" }, picture);
}

function button({ custom_id: name, label, style, disabled }, tap) {
  return element("button", { className: STYLES[style], name, disabled, onclick: () => tap() }, label);
}

function menu({ custom_id: name, placeholder, options, disabled }, tap) {
  const choices = options.map(({ label, value }) => element("option", { value }, label));
  const title = element("option", { value: "", hidden: true }, placeholder);
  const made = element("select", { name, disabled, ariaLabel: placeholder }, title, ...choices);
  made.onchange = () => {
    tap(made.value);
    made.value = "";
  };
  return made;
}
