// The current call as code, and a template as an entry of templates.yaml.

import { apiKey, routeUrl } from "./api.js";
import { button, copy, element } from "./dom.js";

const GRPC_ADDRESS = `${location.hostname}:50051`;
const SECURE = location.protocol === "https:";
// Control characters, and those that end a line or turn text around, beyond what JSON escapes.
const INVISIBLE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

// JSON, which for strings and lists of them is also Python and YAML.
function literal(value) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(INVISIBLE, escape);
}

const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const keyHeader = () => (apiKey() ? '-H "authorization: Bearer $PHRASEMILL_API_KEY"' : "");
const shellCommand = (...lines) => lines.filter(Boolean).join(" \\\n  ");

function pythonRecords(records) {
  const repeats = new Set(records.map(({ type }) => type)).size < records.length;
  const items = records.map(({ type, value }) => [literal(type), literal(value)]);
  const lines = items.map((item) => (repeats ? `(${item.join(", ")})` : item.join(": ")));
  const [open, close] = repeats ? "[]" : "{}";
  return [open, ...lines.map((line) => `    ${line},`), close].join("\n    ");
}

function pythonOption([name, value]) {
  if (name === "mode") return 'mode="rewrite"';
  return `${name}=${name === "seed" ? value : literal(value)}`;
}

function python(method, { records, sentence, ...options }) {
  const client = [literal(GRPC_ADDRESS)];
  if (SECURE) client.push("tls=True");
  if (apiKey()) client.push('api_key=os.environ["PHRASEMILL_API_KEY"]');
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const parameters = [records ? pythonRecords(records) : literal(sentence), ...given.map(pythonOption)];
  return [
    ...(apiKey() ? ["import os"] : []),
    "import phrasemill",
    "",
    `client = phrasemill.Client(${client.join(", ")})`,
    `reply = client.${method}(`,
    ...parameters.map((parameter) => `    ${parameter},`),
    ")",
    "print(reply.text)",
  ].join("\n");
}

function curl(method, request) {
  return shellCommand(
    `curl ${shellWord(routeUrl(method))}`,
    keyHeader(),
    "-H 'content-type: application/json'",
    `-d ${shellWord(literal(request))}`,
  );
}

function grpcurl(method, request) {
  const rpc = `phrasemill.v1.PhrasemillService/${method[0].toUpperCase()}${method.slice(1)}`;
  return shellCommand(
    SECURE ? "grpcurl" : "grpcurl -plaintext",
    keyHeader(),
    `-d ${shellWord(literal(request))}`,
    `${shellWord(GRPC_ADDRESS)} ${rpc}`,
  );
}

export const templateEntry = (id) => `templates:\n  - name: my-template\n    id: ${literal(id)}\n`;

// Fills `card`, and gives the function that shows a request in it.
export function callCard(card, method) {
  const writers = { Python: python, curl, grpcurl };
  const code = element("pre");
  const portHint = element("p", { className: "hint" }, "50051 is the default gRPC port: change it if yours differs.");
  let language = "Python";
  let request;
  const choices = Object.keys(writers).map((name) =>
    button(name, () => {
      language = name;
      show(request);
    }),
  );
  const title = element("h2", {}, "This call");
  const copyButton = button("Copy call", () => copy(code.textContent));
  card.append(element("div", { className: "title-row" }, title, ...choices, copyButton), code, portHint);

  function show(latest) {
    request = latest;
    for (const choice of choices) choice.ariaPressed = choice.textContent === language;
    portHint.hidden = language === "curl";
    code.textContent = request ? writers[language](method, request) : "";
  }
  return show;
}
