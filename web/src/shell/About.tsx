// The foot of the page, and the licences of what is in it.

import type { VNode } from "preact";
import { Dialog, showDialog } from "../ui/Dialog";

function Licences(): VNode {
  const json = document.getElementById("licences")?.textContent ?? "[]";
  const notices = JSON.parse(json) as [name: string, text: string][];
  return (
    <Dialog title="Licences" wide>
      <p class="lead">
        This page contains libcsv, which is covered by the GNU Lesser General Public License. You
        may change it and rebuild the page: in the source of warodds, <code>make web</code> unpacks
        libcsv in <code>build/sources/libcsv</code>, and running it again builds the page from
        whatever is in that folder.
      </p>
      {notices.map(([name, text]) => (
        <details class="licence">
          <summary>{name}</summary>
          <pre>{text}</pre>
        </details>
      ))}
    </Dialog>
  );
}

export function About(): VNode {
  return (
    <p class="about">
      warodds is unofficial. It runs in your browser, and sends nothing anywhere.{" "}
      <button class="link" onClick={() => showDialog(<Licences />)}>
        Licences
      </button>
    </p>
  );
}
