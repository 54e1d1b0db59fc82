// The figure that a question is about, and the goals and conditions that can be set on one.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { measures, Picker } from "../builder/Picker";
import { useRenames, type Rename } from "../builder/renames";
import { Icon, IconButton } from "../ui/Icon";
import { ShortBox } from "./ShortBox";

/** The measure that the user picked, while the scenario still has it, and the menu to pick it. */
export function useMeasure(label: string): [string | undefined, VNode] {
  const [picked, setPicked] = useState("");
  useRenames((rename) => setPicked((name) => rename.measures([name])[0] ?? name));
  const measure = measures().find(({ value }) => value === picked)?.value;
  const field = (
    <div class="sentence">
      <span class="verb">{label}</span>
      <Picker
        label={label}
        picks={measures()}
        value={measure}
        none="The chance to win"
        onPick={setPicked}
      />
    </div>
  );
  return [measure, field];
}

/** What a figure is to be. `high` is used by `between` alone. */
export interface Goal {
  measure: string;
  relation: "at" | "between" | "under" | "over";
  low: string;
  high: string;
}

export function renamedGoal(goal: Goal, rename: Rename): Goal {
  return { ...goal, measure: rename.measures([goal.measure])[0] ?? goal.measure };
}

/** As the library reads a value or a band. Undefined while a box is empty. */
export function bandOf({ measure, relation, low, high }: Goal): string | undefined {
  const unit = measures().find(({ value }) => value === measure)?.unit;
  const [from, to] = [low, high].map((typed) => typed.replace("%", "").trim());
  if (unit === undefined || !from || (relation === "between" && !to)) {
    return undefined;
  }
  const bands = {
    at: from,
    between: `${from}${unit} to ${to ?? ""}`,
    under: `under ${from}`,
    over: `over ${from}`,
  };
  return bands[relation] + unit;
}

interface GoalFieldsProps {
  label: string;
  goal: Goal;
  relations: Goal["relation"][];
  onChange: (goal: Goal) => void;
  onRemove?: () => void;
}

export function GoalFields({ label, goal, relations, onChange, onRemove }: GoalFieldsProps): VNode {
  const relate = (relation: string): void =>
    onChange({ ...goal, relation: relation as Goal["relation"] });
  return (
    <div class="sentence" role="group" aria-label={label}>
      <span class="verb">{label}</span>
      <Picker
        label="Figure"
        picks={measures()}
        value={goal.measure}
        onPick={(measure) => onChange({ ...goal, measure })}
      />
      <span class="together">
        <select
          aria-label="Relation"
          value={goal.relation}
          onChange={({ currentTarget }) => relate(currentTarget.value)}
        >
          {relations.map((relation) => (
            <option>{relation}</option>
          ))}
        </select>
        <ShortBox label="Value" value={goal.low} onType={(low) => onChange({ ...goal, low })} />
        {goal.relation === "between" && (
          <>
            and{" "}
            <ShortBox
              label="Upper value"
              value={goal.high}
              onType={(high) => onChange({ ...goal, high })}
            />
          </>
        )}
        {measures().find(({ value }) => value === goal.measure)?.unit}
        {onRemove && <IconButton icon="close" label="Remove this condition" onClick={onRemove} />}
      </span>
    </div>
  );
}

/** The party's risk where there is a party, and otherwise the losses. */
function usualCondition(army: string | undefined): Goal {
  const names = measures().map(({ value }) => value);
  const wanted = ["any_dies", "any_falls", "loss"].map((figure) => `${army ?? ""}.${figure}`);
  const measure = wanted.find((name) => names.includes(name)) ?? names[0] ?? "";
  return { measure, relation: "under", low: measure.endsWith(".loss") ? "30" : "5", high: "" };
}

const MOST_CONDITIONS = 6;

/** The conditions for the library, and the fields that set them. */
export function useConditions(army: string | undefined): [string[], VNode] {
  const [all, setGoals] = useState<Goal[]>([]);
  useRenames((rename) => setGoals((old) => old.map((goal) => renamedGoal(goal, rename))));
  const goals = all.filter(({ measure }) => measures().some(({ value }) => value === measure));
  const fields = (
    <>
      {goals.map((goal, index) => (
        <GoalFields
          label="Keep"
          goal={goal}
          relations={["under", "over", "between"]}
          onChange={(next) => setGoals(goals.with(index, next))}
          onRemove={() => setGoals(goals.toSpliced(index, 1))}
        />
      ))}
      {goals.length < MOST_CONDITIONS && (
        <button class="add" onClick={() => setGoals([...goals, usualCondition(army)])}>
          <Icon name="plus" />
          Add a condition
        </button>
      )}
    </>
  );
  const keep = goals.flatMap((goal) =>
    bandOf(goal) ? `${goal.measure} ${bandOf(goal) ?? ""}` : [],
  );
  return [keep, fields];
}
