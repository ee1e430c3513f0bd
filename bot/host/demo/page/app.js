// The two views, the tabs, the next thing to try and the text box. The address remembers where you are.
import { Composer } from "./composer.js";
import { element, showError } from "./dom.js";
import { commandButton, inline } from "./markdown.js";
import { Messages } from "./messages.js";

const STOPPED = "The demo has stopped. Start it again, and use the new address that it prints.";
const saved = new URLSearchParams(location.hash.slice(1));
const at = {
  person: saved.get("person") === "player" ? "player" : "gm",
  channel: saved.get("channel") === "second-table" ? "second-table" : "table",
};
const panes = Object.fromEntries(["gm", "player"].map((person) => [person, pane(person)]));
let queue = Promise.resolve();
let waiting = 0;

function address(person) {
  return `${person}/${at.channel}/`;
}

async function request(url, body) {
  try {
    return await (await fetch(url, body === undefined ? {} : { method: "POST", body })).json();
  } catch {
    return { error: STOPPED };
  }
}

// One thing at a time, in the order asked.
function inTurn(work) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(work, work).finally(() => (document.body.ariaBusy = --waiting > 0));
  return queue;
}

// Resolves to whether it was taken. An error is shown in `form`.
function act(person, action, body, form = panes[person].section) {
  const url = address(person) + action;
  return inTurn(async () => {
    const { error, box } = await request(url, body);
    showError(form, error);
    await refresh();
    if (box) openBox(person, box);
    return !error;
  });
}

function pane(person) {
  const section = document.getElementById(person);
  section.append(document.getElementById("pane").content.cloneNode(true));
  const send = (text, file) => act(person, `send?${new URLSearchParams({ text, file: file?.name ?? "" })}`, file ?? "");
  const suggest = async (text) =>
    (await request(`${address(person)}suggest`, JSON.stringify({ text }))).suggestions ?? [];
  return {
    section,
    messages: new Messages(section.querySelector(".messages")),
    composer: new Composer(section.querySelector("form"), send, suggest),
  };
}

function context(person, names) {
  return {
    names,
    address: address(person),
    fill(command) {
      go({ person });
      panes[person].composer.fill(command);
    },
    tap(message, control, option) {
      if (!waiting) act(person, "tap", JSON.stringify({ message, control: control.custom_id, option }));
    },
  };
}

async function refresh() {
  for (const [person, { section, messages }] of Object.entries(panes)) {
    const view = await request(`${address(person)}view`);
    if (view.error) return showError(section, view.error);
    messages.update(view.messages, context(person, view.names));
    if (view.step.person === person) showStep(view.step, context(person, view.names));
  }
  go({});
}

function showStep({ person, advice, command }, stepContext) {
  const who = element("button", { className: `who ${person}` }, person === "gm" ? "As the GM" : "As the player");
  who.onclick = () => go({ person });
  const words = element("p", {}, ...inline(`${advice} `, stepContext), command && commandButton(command, stepContext));
  document.getElementById("step").replaceChildren(who, words);
}

function go(changes) {
  Object.assign(at, changes);
  history.replaceState(null, "", `#${new URLSearchParams(at)}`);
  document.body.dataset.person = at.person;
  for (const { messages } of Object.values(panes)) messages.showNews();
  for (const tab of document.querySelectorAll("nav button")) {
    tab.ariaPressed = tab.value === at.person || tab.value === at.channel;
    tab.classList.toggle("news", panes[tab.value]?.messages.hasNews ?? false);
  }
}

function openBox(person, box) {
  const dialog = document.getElementById("box");
  const form = dialog.querySelector("form");
  dialog.querySelector("h2").textContent = box.title;
  dialog.querySelector(".fields").replaceChildren(...box.components.map(field));
  dialog.querySelector(".cancel").onclick = () => dialog.close();
  showError(form, null);
  form.oninput = () => (form.dataset.typed = "yes");
  form.dataset.typed = "";
  dialog.onkeydown = (event) => {
    if (event.key !== "Escape" || !form.dataset.typed) return;
    event.preventDefault();
    showError(form, "This is not sent yet. Submit sends it, and Cancel throws it away.");
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const texts = [...form.querySelectorAll("input, textarea")].map(({ name, value }) => [name, value]);
    if (!waiting && (await act(person, "submit", JSON.stringify(Object.fromEntries(texts)), form))) dialog.close();
  };
  dialog.showModal();
}

function field({ label, component: { custom_id: name, style, value, placeholder, required, max_length: maxLength } }) {
  const properties = { name, value: value ?? "", placeholder: placeholder ?? "", required, maxLength };
  const input = element(style === 2 ? "textarea" : "input", properties);
  input.setSelectionRange(0, 0);
  return element("label", {}, label, input);
}

for (const tab of document.querySelectorAll("#people button")) tab.onclick = () => go({ person: tab.value });
for (const tab of document.querySelectorAll("#channels button")) {
  tab.onclick = () =>
    inTurn(() => {
      go({ channel: tab.value });
      return refresh();
    });
}
document.getElementById("theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};
addEventListener("resize", () => go({}));
go({});
inTurn(refresh);
