// Who wins, how fast, at what cost?

import type { VNode } from "preact";
import { Icon } from "../ui/Icon";
import { Answer, stateOf } from "./Answer";
import { Happened } from "./Events";
import { odds } from "./live";
import { pin, pinned } from "./pin";
import { Pinned } from "./Pinned";

export function Odds(): VNode {
  const { title, tables } = odds.answer.value.report?.facts ?? {};
  const pinning = (
    <button
      title="Hold these odds, to see what each later change does to them"
      disabled={stateOf(odds) !== "final"}
      onClick={() => pin(tables?.measures ?? [])}
    >
      <Icon name="pin" />
      {pinned.value ? "Pin again" : "Pin these odds"}
    </button>
  );
  return (
    <Answer asker={odds} name="odds" tools={pinning}>
      {pinned.value && <Pinned from={pinned.value} />}
      {title && <h2 class="title">{title}</h2>}
      <Happened />
    </Answer>
  );
}
