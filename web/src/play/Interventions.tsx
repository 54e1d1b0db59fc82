// The GM's dialogs: changing something in mid-battle, and ending the battle.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Picker, pickOf, settings, shortPath } from "../builder/Picker";
import { nameOf, type Slot } from "../builder/slots";
import { asMistake } from "../library/calls";
import { takesNumbers, wordsOf } from "../questions/ranges";
import { closeDialog, Dialog } from "../ui/Dialog";
import { capitalised, sentence } from "../ui/words";
import type { GameState } from "./calls";
import { answer } from "./game";

/** Gives the answers and closes the dialog; or else takes them all back, and says why. */
function useAnswers(): [VNode | false, (answers: string[]) => (event: Event) => void] {
  const [problem, setProblem] = useState("");
  const submit = (answers: string[]) => (event: Event) => {
    event.preventDefault();
    let taken = 0;
    try {
      for (const typed of answers) {
        answer(typed);
        taken++;
      }
      closeDialog();
    } catch (error) {
      answers.slice(0, taken).forEach(() => answer("undo"));
      setProblem(sentence(asMistake(error).message));
    }
  };
  return [
    problem !== "" && (
      <p class="problem" role="alert">
        {problem}
      </p>
    ),
    submit,
  ];
}

function canChange(slot: Slot): boolean {
  const isOfAnArmy = slot.path[0] === "armies" && !slot.path.includes("from_round");
  return isOfAnArmy && (takesNumbers(slot) || nameOf(slot) === "plan" || wordsOf(slot).length > 0);
}

export function ChangeDialog(): VNode {
  const offered = settings().filter(canChange);
  const usual = offered.find((slot) => ["plan", "modifier"].includes(nameOf(slot)));
  const [path, setPath] = useState(usual ? shortPath(usual) : "");
  const [typed, setTyped] = useState("");
  const [problem, submit] = useAnswers();
  const slot = offered.find((other) => shortPath(other) === path);
  const words = slot ? wordsOf(slot) : [];
  const value = typed || (words[0] ?? "");
  const pick = (picked: string): void => {
    setPath(picked);
    setTyped("");
  };
  return (
    <Dialog title="Change something">
      <form class="intervention" onSubmit={submit([`${path}=${value}`])}>
        <p class="lead">
          It holds from the start of this round. Troops who join are added to the survivors, and
          change no tokens.
        </p>
        <Picker label="What changes" picks={offered.map(pickOf)} value={path} onPick={pick} />
        <label>
          Is now{" "}
          {words.length > 0 ? (
            <select value={value} onChange={({ currentTarget }) => setTyped(currentTarget.value)}>
              {words.map((word) => (
                <option value={word}>{capitalised(word)}</option>
              ))}
            </select>
          ) : (
            <input
              required
              value={typed}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          )}
        </label>
        <small>{slot?.key.description}</small>
        {problem}
        <button class="primary">Change it</button>
      </form>
    </Dialog>
  );
}

export function EndDialog({ game: { armies } }: { game: GameState }): VNode {
  const endings = armies.flatMap(({ name }) => [`${name} retreated`, `${name} routed`]);
  const lostSoFar = armies.map(({ tokens, starting_tokens }) => String(starting_tokens - tokens));
  const [ending, setEnding] = useState(endings[2] ?? "");
  const [lost, setLost] = useState(lostSoFar);
  const [problem, submit] = useAnswers();
  const changes = armies.flatMap(({ name }, side) =>
    lost[side] === lostSoFar[side] ? [] : [`armies.${name}.tokens_lost=${lost[side]}`],
  );
  return (
    <Dialog title="End the battle">
      <form class="intervention" onSubmit={submit([...changes, `end ${ending}`])}>
        <p class="lead">Also for a battle that was fought on paper. The aftermath follows.</p>
        <label>
          How it ended{" "}
          <select value={ending} onChange={({ currentTarget }) => setEnding(currentTarget.value)}>
            {endings.map((text) => (
              <option>{text}</option>
            ))}
          </select>
        </label>
        {armies.map(
          ({ name, starting_tokens }, side) =>
            starting_tokens > 0 && (
              <label>
                {`Tokens that ${name} lost, of ${starting_tokens} `}
                <input
                  required
                  class="short"
                  inputMode="numeric"
                  value={lost[side]}
                  onInput={({ currentTarget: { value } }) =>
                    setLost(lost.map((old, index) => (index === side ? value : old)))
                  }
                />
              </label>
            ),
        )}
        {problem}
        <button class="primary">End it</button>
      </form>
    </Dialog>
  );
}
