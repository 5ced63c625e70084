// The current call as code, and a template as an entry of templates.yaml.

import { server, urlOf } from "./api.js";
import { button, copy, element, hint } from "./dom.js";

// What a caller may need for TLS, by the Python client's name: a label, and the tools' flags.
const TLS_FILES = {
  tls_ca: { label: "Authority's file, if it is your own", curl: "--cacert", grpcurl: "-cacert" },
  tls_cert: { label: "Your certificate", curl: "--cert", grpcurl: "-cert", usual: "client.crt" },
  tls_key: { label: "Its key", curl: "--key", grpcurl: "-key", usual: "client.key" },
};
// Control characters, and those that end a line or turn text around, beyond what JSON escapes.
const INVISIBLE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

// JSON, which for strings and lists of them is also Python and YAML.
function literal(value) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(INVISIBLE, escape);
}

const grpcAddress = () => `${location.hostname}:${server.grpc_port}`;
const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const keyHeader = () => (server.needs_key ? '-H "authorization: Bearer $PHRASEMILL_API_KEY"' : "");
const tlsFlags = (tool, files) =>
  files.map(([name, path]) => `${TLS_FILES[name][tool]} ${shellWord(path)}`).join(" ");
const shellCommand = (...lines) => lines.filter(Boolean).join(" \\\n  ");

function pythonRecords(records) {
  const repeats = new Set(records.map(({ type }) => type)).size < records.length;
  const items = records.map(({ type, value }) => [literal(type), literal(value)]);
  const lines = items.map((item) => (repeats ? `(${item.join(", ")})` : item.join(": ")));
  const [open, close] = repeats ? "[]" : "{}";
  return [open, ...lines.map((line) => `    ${line},`), close].join("\n    ");
}

function pythonOption([name, value]) {
  if (name === "mode" || name === "style")
    return `${name}=${literal(value.split("_")[1].toLowerCase())}`;
  return `${name}=${name === "seed" ? value : literal(value)}`;
}

function python(method, { records, sentence, ...options }, files) {
  const client = [literal(grpcAddress())];
  if (server.tls) client.push("tls=True", ...files.map(pythonOption));
  if (server.needs_key) client.push('api_key=os.environ["PHRASEMILL_API_KEY"]');
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const parameters = [
    records ? pythonRecords(records) : literal(sentence),
    ...given.map(pythonOption),
  ];
  return [
    ...(server.needs_key ? ["import os"] : []),
    "import phrasemill",
    "",
    `client = phrasemill.Client(${client.join(", ")})`,
    `reply = client.${method}(`,
    ...parameters.map((parameter) => `    ${parameter},`),
    ")",
    "print(reply.text)",
  ].join("\n");
}

function curl(method, request, files) {
  return shellCommand(
    `curl ${shellWord(urlOf(`v1/${method}`))}`,
    tlsFlags("curl", files),
    keyHeader(),
    "-H 'content-type: application/json'",
    `-d ${shellWord(literal(request))}`,
  );
}

function grpcurl(method, request, files) {
  const rpc = `phrasemill.v1.PhrasemillService/${method[0].toUpperCase()}${method.slice(1)}`;
  return shellCommand(
    server.tls ? "grpcurl" : "grpcurl -plaintext",
    tlsFlags("grpcurl", files),
    keyHeader(),
    `-d ${shellWord(literal(request))}`,
    `${shellWord(grpcAddress())} ${rpc}`,
  );
}

// The name follows from the id, so that two entries can stand in one file.
export function templateEntry(id) {
  const hash = Array.from(id).reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0);
  return `templates:\n  - name: my-${hash.toString(36)}\n    id: ${literal(id)}\n`;
}

// Fills `card`, and gives the function that shows a request in it.
export function callCard(card, method) {
  const writers = { Python: python, curl, grpcurl };
  const code = element("pre");
  let language = "Python";
  let request;
  const choices = Object.keys(writers).map((name) =>
    button(name, () => {
      language = name;
      show(request);
    }),
  );
  const fields = Object.entries(TLS_FILES).map(([name, { label, usual = "" }]) =>
    element(
      "label",
      {},
      label,
      element("input", { name, value: usual, oninput: () => show(request) }),
    ),
  );
  const title = element("h2", {}, "This call");
  const copyButton = button("Copy call", () => copy(code.textContent));
  const keyHint = hint("Set PHRASEMILL_API_KEY to your key before you run it.");
  card.append(
    element("div", { className: "title-row" }, title, ...choices, copyButton),
    code,
    keyHint,
  );
  card.append(element("div", { className: "row" }, ...fields));

  function show(latest) {
    request = latest;
    card.hidden = !server.grpc_port;
    keyHint.hidden = !server.needs_key;
    for (const choice of choices) choice.ariaPressed = choice.textContent === language;
    for (const field of fields)
      field.hidden = !(field.control.name === "tls_ca" ? server.tls : server.needs_certificate);
    const given = fields.filter((field) => !field.hidden && field.control.value);
    code.textContent = writers[language](
      method,
      request,
      given.map(({ control }) => [control.name, control.value]),
    );
  }
  return show;
}
