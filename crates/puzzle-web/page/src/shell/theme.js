// Light or dark: as the system has it, unless the user chooses.

import { byId } from "./dom.js";
import { keep, recall } from "./storage.js";

export function connectTheme() {
  const choice = byId("theme", HTMLSelectElement);
  const apply = () => (document.documentElement.style.colorScheme = choice.value);
  choice.value = recall("theme") ?? "";
  if (choice.value === "") choice.selectedIndex = 0;
  apply();
  choice.onchange = () => keep("theme", apply());
}
