// One person's list of messages.
import { element } from "./dom.js";
import { markdown, withPips } from "./markdown.js";

const PICTURE_SIDE = 440;
const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

export class Messages {
  #list;
  #shown = new Map(); // By id: the element, and the JSON that it was made from.
  #address = null; // Of the channel that is shown.
  #unseen = null; // The first new message, until it has been brought into view.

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
      if (!old || old.node === this.#unseen) this.#unseen = old ? node : (this.#unseen ?? node);
      this.#shown.set(message.id, { node, json });
    }
    for (const [id, { node }] of before) if (!this.#shown.has(id)) node.remove();
    if (this.#address !== context.address) this.#unseen = this.#list.lastElementChild;
    this.#address = context.address;
  }

  // To the end, unless that would hide the start of the news. The next thing to tap is in sight either way.
  showNews() {
    if (!this.#unseen || !this.#list.offsetParent) return;
    this.#list.scrollTop = this.#unseen.offsetTop;
    this.#list.querySelector("article:last-child .next")?.scrollIntoView({ block: "nearest" });
    this.#unseen = null;
  }

  // Returns the control, if it is here.
  point(message, control) {
    this.#list.querySelector(".next")?.classList.remove("next");
    const controls = this.#shown.get(message)?.node.querySelectorAll(".row > *") ?? [];
    const found = [...controls].find((each) => each.name === control);
    found?.classList.add("next");
    return found;
  }
}

function article(message, context) {
  const control = (each) => (each.options ? menu : button)(each, (option) => context.tap(message.id, each, option));
  return element(
    "article",
    { className: message.private ? "private" : "" },
    message.caption && element("p", { className: "caption" }, message.caption),
    element("div", { className: "text" }, ...markdown(message.text, context)),
    ...message.files.map((file) => attachment(file, `${context.address}files/${message.id}/${file.id}`)),
    ...message.rows.map((row) => element("div", { className: "row" }, ...row.map(control))),
    message.private && element("p", { className: "only" }, "Only you can see this"),
  );
}

function attachment({ name, alt, size }, href) {
  if (!size) return element("a", { className: "download", href, download: name }, `Download ${name}`);
  const [width, height] = size.map((side) => side * Math.min(1, PICTURE_SIDE / Math.max(...size)));
  const picture = element("img", { src: href, alt: alt ?? name, width, height });
  return element("a", { className: "picture", href, target: "_blank", title: "Open at full size" }, picture);
}

function button({ custom_id: name, label, style, disabled }, tap) {
  return element("button", { className: STYLES[style], name, disabled, onclick: () => tap() }, ...withPips(label));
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
