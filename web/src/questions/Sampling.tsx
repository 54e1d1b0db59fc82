// The seed, and how many battles to fight, where the user has chosen them. They are kept with the
// scenario, and hold for all of its questions.

import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { extras, setExtra } from "../store/current";
import { closeDialog, Dialog, showDialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { counted } from "../ui/words";

/** It has `battles` or `precision` or neither. */
export interface Sampling {
  seed?: number;
  battles?: number;
  /** In points, as in "0.25%". */
  precision?: string;
}

const stored = computed(() => extras.value.sampling);

export const sampling = computed(() => JSON.parse(stored.value ?? "{}") as Sampling);

const WAYS = {
  usual: "The usual number, or exact odds where there are any",
  battles: "This many battles",
  precision: "Until every chance is this close, in points",
};

type Way = keyof typeof WAYS;

function keep(way: Way, form: HTMLFormElement): void {
  const typed = (name: string): number => Number(new FormData(form).get(name));
  const json = JSON.stringify({
    seed: typed("seed") === 1 ? undefined : typed("seed"),
    battles: way === "battles" ? typed("battles") : undefined,
    precision: way === "precision" ? `${typed("precision")}%` : undefined,
  } satisfies Sampling);
  setExtra("sampling", json === "{}" ? undefined : json);
  closeDialog();
}

function SamplingDialog(): VNode {
  const { seed = 1, battles, precision } = sampling.value;
  const [way, setWay] = useState<Way>(battles ? "battles" : precision ? "precision" : "usual");
  const boxes = {
    battles: { min: 100, max: 1e9, defaultValue: battles ?? 100_000 },
    precision: { min: 0.01, max: 10, step: "any", defaultValue: parseFloat(precision ?? "0.1") },
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    keep(way, event.target as HTMLFormElement);
  };
  return (
    <Dialog title="Dice">
      <form class="sampling" onSubmit={submit}>
        <fieldset>
          <legend class="lead">How many battles should each answer come from?</legend>
          {(Object.keys(WAYS) as Way[]).map((one) => (
            <div class="flag">
              <label>
                <input type="radio" name="way" checked={one === way} onChange={() => setWay(one)} />
                {WAYS[one]}
              </label>
              {one === way && one !== "usual" && (
                <input type="number" required name={one} aria-label={WAYS[one]} {...boxes[one]} />
              )}
            </div>
          ))}
        </fieldset>
        <p class="lead">
          The same seed always rolls the same dice. Another shows how much of an answer is luck.
        </p>
        <label class="flag">
          Seed
          <input type="number" required name="seed" min={0} max={2 ** 53 - 1} defaultValue={seed} />
        </label>
        <div class="buttons">
          <button class="primary">Use these</button>
        </div>
      </form>
    </Dialog>
  );
}

/** Says what has been chosen, so that no answer is taken for one on the usual dice. */
export function SamplingButton(): VNode {
  const { seed, battles, precision } = sampling.value;
  const chosen = [
    battles && counted(battles, "battle"),
    precision && `±${parseFloat(precision)} points`,
    seed !== undefined && `seed ${seed}`,
  ].filter(Boolean);
  return (
    <button
      class="dice"
      title="The seed, and how many battles to fight"
      onClick={() => showDialog(<SamplingDialog />)}
    >
      <Icon name="die" />{" "}
      <span class={chosen.length > 0 ? "" : "usual"}>
        Dice{chosen.length > 0 && `: ${chosen.join(", ")}`}
      </span>
    </button>
  );
}
