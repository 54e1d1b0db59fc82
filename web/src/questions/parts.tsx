// The fields that several questions share.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { measures, Picker, pickOf, settings, shortPath } from "../builder/Picker";
import { armyNames, armyOf, nameOf, type Slot } from "../builder/slots";
import { call } from "../library";
import { notifyWithUndo, change, scenario } from "../store/current";
import { Icon, IconButton } from "../ui/Icon";
import { attempt } from "../ui/notice";
import { stateOf } from "./Answer";
import type { Asker } from "./asker";
import { settingAt, takesNumbers, usualEnds, type Range } from "./ranges";

interface ShortBoxProps {
  label: string;
  value: string | undefined;
  placeholder?: string | number;
  onType: (typed: string) => void;
}

export function ShortBox({ label, value = "", placeholder, onType }: ShortBoxProps): VNode {
  return (
    <input
      class="short"
      aria-label={label}
      autocomplete="off"
      value={value}
      placeholder={placeholder?.toString()}
      onInput={({ currentTarget }) => onType(currentTarget.value)}
    />
  );
}

/** The size of the second army, which is what a designer most often changes. */
function usualSetting(): Slot | undefined {
  const sizes = settings().filter((slot) => nameOf(slot) === "scale");
  return sizes.find((slot) => armyOf(slot) === armyNames()[1]) ?? settings().find(takesNumbers);
}

/** The user's choice while the scenario still has that setting, and otherwise the usual one. */
export function useRange(): [Range, Slot | undefined, (range: Range) => void] {
  const [range, setRange] = useState<Range>({ path: "" });
  const chosen = settingAt(range.path);
  const slot = chosen ?? usualSetting();
  return [chosen ? range : { path: slot ? shortPath(slot) : "" }, slot, setRange];
}

interface RangeFieldsProps {
  label: string;
  range: Range;
  offered: Slot[];
  isWide?: boolean;
  none?: string;
  onChange: (range: Range) => void;
}

export function RangeFields({
  label,
  range,
  offered,
  isWide = false,
  none,
  onChange,
}: RangeFieldsProps): VNode {
  const slot = settingAt(range.path);
  const [low, high] = slot ? usualEnds(slot, isWide) : [];
  return (
    <div class="sentence" role="group" aria-label={label}>
      <span class="verb">{label}</span>
      <Picker
        label={label}
        picks={offered.map(pickOf)}
        value={slot ? range.path : ""}
        none={none}
        onPick={(path) => onChange({ path })}
      />
      {slot && takesNumbers(slot) && (
        <span class="together">
          from{" "}
          <ShortBox
            label="From"
            value={range.low}
            placeholder={low}
            onType={(typed) => onChange({ ...range, low: typed })}
          />
          to{" "}
          <ShortBox
            label="To"
            value={range.high}
            placeholder={high}
            onType={(typed) => onChange({ ...range, high: typed })}
          />
        </span>
      )}
    </div>
  );
}

/** The user's choice while the scenario still has that measure, and otherwise empty. */
export function useMeasure(): [string, (measure: string) => void] {
  const [measure, setMeasure] = useState("");
  return [measures().some(({ value }) => value === measure) ? measure : "", setMeasure];
}

/** What a figure is to be. `high` is used by `between` alone. */
export interface Goal {
  measure: string;
  relation: "at" | "between" | "under" | "over";
  low: string;
  high: string;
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

/** Puts what a balance or advice recommends into the scenario. */
export function Apply({ asker, label }: { asker: Asker; label: string }): VNode {
  const changes = asker.answer.value.report?.facts.changes ?? [];
  const apply = (): void => {
    change({ ...scenario.value, text: call("apply", { scenario: scenario.value, changes }) });
    notifyWithUndo("The scenario now has this in it.");
  };
  return (
    <button
      class="primary"
      disabled={stateOf(asker) !== "final" || changes.length === 0}
      onClick={() => attempt(apply)}
    >
      {label}
    </button>
  );
}
