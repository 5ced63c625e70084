// Fills Compress with a column of a file.

import { post } from "../api.js";
import { byId, option, showError } from "../dom.js";
import { checkSize } from "./table.js";

let columns = [];

function useColumn() {
  const [, cells] = columns[byId("message-column").selectedIndex];
  byId("sentence").value = cells.join("\n");
  byId("as-column").checked = true;
  byId("sentence").dispatchEvent(new Event("input", { bubbles: true }));
}

async function take(file) {
  try {
    checkSize(file);
    columns = await post(`edit/messages?${new URLSearchParams({ name: file.name })}`, file);
    const wordCounts = columns.map(([, cells]) => cells.join(" ").split(" ").length);
    byId("message-column").replaceChildren(...columns.map(([name]) => option(name)));
    byId("message-column").selectedIndex = wordCounts.indexOf(Math.max(...wordCounts));
    byId("message-column-choice").hidden = false;
    showError(byId("message-error"), null);
    useColumn();
  } catch (error) {
    showError(byId("message-error"), error);
  }
}

byId("message-source").hidden = false;
byId("message-column").onchange = useColumn;
byId("choose-messages").onclick = () => byId("message-file").click();
byId("message-file").onchange = ({ target }) => {
  if (target.files.length) take(target.files[0]);
  target.value = "";
};
addEventListener("messages-dropped", ({ detail }) => take(detail));
