// One person's text field, with its suggestions and its attached file.
import { element, showError } from "./dom.js";

export class Composer {
  #form;
  #text;
  #file;
  #list;
  #suggest;
  #offered = [];
  #chosen = -1;
  #asked = 0; // Counts requests for suggestions, so that a late answer is dropped.

  // `send` resolves to whether the command was taken.
  constructor(form, send, suggest) {
    this.#form = form;
    this.#suggest = suggest;
    ({ text: this.#text, file: this.#file } = form.elements);
    this.#list = form.querySelector(".suggestions");
    this.#list.onmousedown = (event) => event.preventDefault(); // The field keeps the focus.
    this.#text.oninput = () => this.#ask();
    this.#text.onblur = () => this.#close();
    this.#text.onkeydown = (event) => this.#key(event);
    this.#file.onchange = () => this.#showFile();
    form.querySelector(".attach").onclick = () => this.#file.click();
    form.querySelector(".attached").onclick = () => this.#dropFile();
    form.onsubmit = async (event) => {
      event.preventDefault();
      const typed = this.#text.value;
      this.#close();
      if (!typed.trim()) return;
      this.#text.value = "";
      if (await send(typed, this.#file.files[0])) this.#dropFile();
      else this.#text.value ||= typed;
    };
  }

  fill(text) {
    this.#text.value = text;
    this.#text.focus();
    this.#text.scrollLeft = this.#text.scrollWidth;
    this.#ask();
  }

  async #ask() {
    const asked = ++this.#asked;
    showError(this.#form, null);
    await new Promise((resolve) => setTimeout(resolve, 80));
    if (asked !== this.#asked) return;
    const offered = await this.#suggest(this.#text.value);
    if (asked === this.#asked) this.#offer(offered, -1);
  }

  #close() {
    this.#asked++;
    this.#offer([], -1);
  }

  #offer(offered, chosen) {
    [this.#offered, this.#chosen] = [offered, chosen];
    const items = offered.map(({ label, note, line }, number) =>
      element(
        "li",
        { role: "option", ariaSelected: number === chosen, onclick: () => this.fill(line) },
        element("b", {}, label),
        element("span", {}, note),
      ),
    );
    this.#list.replaceChildren(...items);
    this.#list.hidden = !items.length;
    this.#text.ariaExpanded = items.length > 0;
    items[chosen]?.scrollIntoView({ block: "nearest" });
  }

  // Enter sends what is typed, unless a suggestion was picked with the arrows.
  #key(event) {
    const count = this.#offered.length;
    if (!count) return;
    if (event.key === "ArrowDown") this.#offer(this.#offered, (this.#chosen + 1) % count);
    else if (event.key === "ArrowUp") this.#offer(this.#offered, (this.#chosen > 0 ? this.#chosen : count) - 1);
    else if (event.key === "Escape") this.#close();
    else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && this.#chosen >= 0)) {
      const { line } = this.#offered[Math.max(this.#chosen, 0)];
      this.#close();
      this.fill(line);
    } else return;
    event.preventDefault();
  }

  #dropFile() {
    this.#file.value = "";
    this.#showFile();
  }

  #showFile() {
    const [file] = this.#file.files;
    Object.assign(this.#form.querySelector(".attached"), { textContent: `${file?.name} ✕`, hidden: !file });
  }
}
