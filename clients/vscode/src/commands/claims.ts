import { window } from "vscode";
import type { Parts } from "../parts";
import type { Claim, Place } from "../protocol";
import type { Row } from "../views/tree";

export function claimCommands({ server, focus }: Parts) {
  const placeOf = (row?: Row<Claim>): Place | undefined => row?.value && { uri: row.value.uri, range: row.value.range };
  return {
    showCoverage: () => server.run("showCoverage", { uri: focus.place.uri }),
    markChecked: (row?: Row<Claim>) => server.run("markChecked", placeOf(row) ?? focus.place),
    openSource: (row?: Row<Claim>) => server.run("openSource", placeOf(row) ?? focus.place),
    judgeClaims: (row?: Row<Claim>) => server.run("judgeClaims", placeOf(row) ?? focus.extent),
    findSupport: () => server.run("findSupport", focus.place),
    findSources: (row?: Row<Claim>) => server.run("findSources", placeOf(row) ?? focus.place),
    findSourcesForFlagged: () => server.run("findSources", { uri: focus.place.uri }),

    async installJudge() {
      if (await server.run("installJudge", {})) void window.showInformationMessage("The on-device judge is installed.");
    },
  };
}
