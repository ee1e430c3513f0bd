// As much of Discord's Markdown as the bot writes.
import { element } from "./dom.js";

const INLINE = new RegExp(
  [
    String.raw`\\(?<escaped>[^\p{L}\p{N}\s])`,
    String.raw`<(?<command>/[\w -]+):\d+>(?: \x60(?<options>[^\x60]+)\x60)?`,
    String.raw`\x60(?<code>[^\x60]+)\x60`,
    String.raw`<(?<sign>[@#])(?<id>\d+)>`,
    String.raw`\*\*(?<bold>(?:\\.|[^\\])+?)\*\*`,
    String.raw`\*(?<italic>(?:\\.|[^\\*])+)\*`,
    String.raw`__(?<underlined>(?:\\.|[^\\])+?)__`,
    String.raw`\[(?<title>[^\]]+)\]\(<?(?<url>https://[^\s>)]+)>?\)`,
  ].join("|"),
  "gu",
);
const LINES = [
  [/^> ?/, "blockquote"],
  [/^-# /, "small"],
  [/^#{1,3} /, "h3"],
  [/^ *- /, "li"],
  [/^ {2}/, "dd"],
  [/^/, "p"],
];

// `context` has the `names` of people and channels by id, and `fill`, which puts a command in the text field.
export function markdown(text, context) {
  return text.split(/^```\w*\n?/m).flatMap((part, number) =>
    number % 2 ? element("pre", {}, part) : part.replace(/\n$/, "").split("\n").map((line) => block(line, context)),
  );
}

function block(line, context) {
  const [marker, tag] = LINES.find(([pattern]) => pattern.test(line));
  return element(tag, {}, ...inline(line.replace(marker, ""), context));
}

export function inline(text, context) {
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    nodes.push(text.slice(end, match.index), span(match.groups, context));
    end = match.index + match[0].length;
  }
  return [...nodes, text.slice(end)];
}

function span({ escaped, command, options, code, sign, id, bold, italic, underlined, title, url }, context) {
  if (command) return commandButton(options ? `${command} ${options}` : command, context);
  if (code) return code.startsWith("/") ? commandButton(code, context) : element("code", {}, code);
  if (id) return element("span", { className: "mention" }, sign + (context.names[id] ?? "unknown"));
  if (bold) return element("strong", {}, ...inline(bold, context));
  if (italic) return element("em", {}, ...inline(italic, context));
  if (underlined) return element("u", {}, ...inline(underlined, context));
  if (url) return element("a", { href: url, target: "_blank", rel: "noreferrer" }, title);
  return escaped;
}

export function commandButton(command, context) {
  return element("button", { className: "command", type: "button", onclick: () => context.fill(command) }, command);
}
