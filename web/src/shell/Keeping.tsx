// Helps the user to keep his work where the browser may lose it, and offers him new versions.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { install, IS_SITE, isInstalled, update } from "../site/site";
import { makeBackup } from "../store/backup";
import { drafts } from "../store/drafts";
import { tolerantly } from "../store/local";
import { chooseFiles, download } from "../ui/download";
import { attempt } from "../ui/notice";
import { counted, dateAndTime } from "../ui/words";
import { openFiles } from "./opening";

const LAST_BACKUP = "warodds:backed-up";
const LAST_REMINDER = "warodds:reminded";

/** A reminder that was answered stays away this long, which is less than Safari's seven days. */
const QUIET_MS = 3 * 24 * 60 * 60 * 1000;
/** New work is not interrupted at once. */
const REMINDER_INTERVAL_MS = 2 * 60 * 1000;

function storedTime(key: string): number {
  return Number(tolerantly(() => localStorage.getItem(key)) ?? 0);
}

function storeNow(key: string): number {
  tolerantly(() => localStorage.setItem(key, String(Date.now())));
  return Date.now();
}

const lastBackup = signal(0);

function countAtRisk(): number {
  return drafts.value.filter(({ deleted, saved }) => !deleted && saved > lastBackup.value).length;
}

/** How this browser may lose the work, and the cure. Every browser on an iPhone has Safari's engine. */
function risk(): { cause: string; cure: string } | undefined {
  const agent = navigator.userAgent;
  if (agent.includes("Firefox/") && location.protocol === "file:") {
    return {
      cause: "Firefox keeps your work only while this file stays where it is, under this name.",
      cure: "Back up before you move it or download a new version, and restore the backup there.",
    };
  }
  if (agent.includes("AppleWebKit/") && !agent.includes("Chrome/") && !isInstalled.value) {
    return {
      cause: "This browser may delete your work after seven days without a visit.",
      cure: IS_SITE
        ? "To prevent that, back up, choose Add to Home Screen (or Add to Dock) in the browser's Share menu, and restore the backup in the installed app, which starts empty."
        : "Back up whenever you finish for the day.",
    };
  }
  return undefined;
}

async function backUp(): Promise<void> {
  download(`warodds-backup-${new Date().toISOString().slice(0, 10)}.zip`, await makeBackup());
  lastBackup.value = storeNow(LAST_BACKUP);
}

function backupStatus(): string {
  const count = countAtRisk();
  const day = dateAndTime(lastBackup.value);
  const since = count > 0 ? `, and ${counted(count, "scenario")} changed since` : "";
  return lastBackup.value ? `Your last backup was on ${day}${since}.` : "";
}

/** The part of the list of scenarios that is about backups. */
export function Keeping(): VNode {
  const danger = risk();
  return (
    <>
      <div class="buttons">
        <button
          disabled={drafts.value.every(({ deleted }) => deleted)}
          onClick={() => attempt(backUp)}
        >
          Back up everything
        </button>
        <button onClick={() => attempt(async () => openFiles(await chooseFiles()))}>
          Restore a backup
        </button>
        {install.value && <button onClick={install.value}>Install as an app</button>}
      </div>
      <p class="lead keeping">
        {danger && `${danger.cause} ${danger.cure} `}A backup also moves your work to another
        device, or between the site and the downloaded file. {backupStatus()}
      </p>
    </>
  );
}

function Offer(props: {
  text: string;
  label: string;
  accept: () => void;
  decline: () => void;
}): VNode {
  return (
    <aside class="offer" aria-label={props.label}>
      <p role="status">{props.text}</p>
      <button onClick={props.accept}>{props.label}</button>
      <button class="link" onClick={props.decline}>
        Later
      </button>
    </aside>
  );
}

const isReminderDue = signal(false);

/** Looks for work that is at risk: now, and then from time to time. */
export function remindToBackUp(): void {
  lastBackup.value = Math.max(lastBackup.value, storedTime(LAST_BACKUP));
  isReminderDue.value = countAtRisk() > 0 && Date.now() - storedTime(LAST_REMINDER) > QUIET_MS;
  setTimeout(remindToBackUp, REMINDER_INTERVAL_MS);
}

function answered(): void {
  storeNow(LAST_REMINDER);
  isReminderDue.value = false;
}

/** A bar that stays until it is answered: a new version, or else a reminder to back up. */
export function Offers(): VNode | null {
  const [declined, setDeclined] = useState<{ update?: () => void }>({});
  if (update.value && update.value !== declined.update) {
    const text = "There is a new version of warodds. Your scenarios and games will be kept.";
    return (
      <Offer
        text={text}
        label="Update"
        accept={update.value}
        decline={() => setDeclined({ update: update.value })}
      />
    );
  }
  const danger = isReminderDue.value && countAtRisk() > 0 && risk();
  return danger ? (
    <Offer
      text={`${danger.cause} Scenarios tells you how to keep it.`}
      label="Back up"
      accept={() => attempt(() => backUp().then(answered))}
      decline={answered}
    />
  ) : null;
}
