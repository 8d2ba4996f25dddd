// What package.json declares, so that each list stands in one place.
import { workspace } from "vscode";
import manifest from "../package.json";

export const VERSION = manifest.version;

export const LANGUAGES = manifest.activationEvents.map((event) => event.replace("onLanguage:", ""));

/** The settings that someone has set. Defaults stay out, or they would override the project's. */
export function chosenSettings(): Record<string, unknown> {
  const settings = workspace.getConfiguration("typegloss");
  const chosen: Record<string, unknown> = {};
  for (const name of Object.keys(manifest.contributes.configuration.properties)) {
    const key = name.replace("typegloss.", "");
    const set = settings.inspect(key);
    if ((set?.workspaceValue ?? set?.globalValue) !== undefined) chosen[key] = settings.get(key);
  }
  return chosen;
}
