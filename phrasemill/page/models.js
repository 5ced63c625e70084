// The server's models, and which of them are chosen.

import { offer } from "./address.js";
import { call } from "./api.js";
import { byId, option } from "./dom.js";
import { assignColours } from "./segments.js";

let models = [];

export const chosenGenerator = () => models.find(({ name }) => name === byId("generator").value);
export const recordTypes = () => chosenGenerator()?.record_types ?? [];

export async function loadModels() {
  ({ models } = await call("list-models", {}));
  for (const kind of ["generator", "compressor"]) {
    const ofKind = models.filter((model) => model.kind === `KIND_${kind.toUpperCase()}`);
    const usual = ofKind.find((model) => model.is_default)?.name ?? "";
    offer(
      byId(kind),
      ofKind.map(({ name }) => option(name)),
      usual,
    );
  }
  useColours();
}

export const useColours = () => assignColours(recordTypes().map((type) => type.name));
