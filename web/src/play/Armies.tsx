// Both armies as they stand: their odds and tokens, and each character's hit points and supplies.

import type { VNode } from "preact";
import { capitalised, counted } from "../ui/words";
import type { Army, Character, GameState } from "../library/game";
import type { Odds } from "./odds";
import { Chance, rowsOf, TONES } from "./OddsLine";

function Tokens({ army: { tokens, starting_tokens } }: { army: Army }): VNode {
  return (
    <p class="tokens" role="img" aria-label={`${tokens} of ${counted(starting_tokens, "token")}`}>
      {Array.from({ length: starting_tokens }, (_, index) => (
        <i class={index < tokens ? "" : "lost"} />
      ))}
    </p>
  );
}

function CharacterRow({ character, isUp }: { character: Character; isUp: boolean }): VNode {
  const { name, hp, full_hp, hero_points, fate, attacks } = character;
  const stocks = [
    fate,
    ...attacks.map(({ kind, supply }) => supply !== undefined && `${kind} supply ${supply}`),
    hero_points > 0 && counted(hero_points, "hero point"),
  ].filter(Boolean);
  return (
    <li class={fate ? "out" : isUp ? "up" : ""}>
      <span class="name">{name}</span>
      <span>{`${hp}/${full_hp} hp`}</span>
      <span class="health" style={{ "--left": `${(100 * Math.max(hp, 0)) / full_hp}%` }} />
      {stocks.length > 0 && <small>{stocks.join(" · ")}</small>}
    </li>
  );
}

/** An army that is given by its score has no count of troops. */
export function hasOnlyScore({ units: [first] }: Army): boolean {
  return first?.is_bare === true && first.name === "score";
}

function Strength({ army, inWar }: { army: Army; inWar: boolean }): VNode {
  const { troops, joining, wins } = army;
  const facts = [
    hasOnlyScore(army) ? `Score ${troops.toLocaleString("en")}` : counted(troops, "troop"),
    joining !== 0 &&
      `${Math.abs(joining).toLocaleString("en")} to ${joining > 0 ? "join" : "leave"}`,
    inWar && counted(wins, "win"),
  ];
  return <small>{facts.filter(Boolean).join(" · ")}</small>;
}

/** Once an army has broken, the odds are out of date. */
export function Armies({ game, odds }: { game: GameState; odds?: Odds }): VNode {
  const { armies, in_war, request } = game;
  const isDecided = armies.some(({ broke }) => broke);
  return (
    <div class="piles">
      {armies.map((army, side) => (
        <section class={TONES[side]} aria-label={army.name}>
          <h3>{army.name}</h3>
          {army.starting_tokens > 0 && <Tokens army={army} />}
          {isDecided ? (
            <p class="broke">{capitalised(army.broke ?? "holds")}</p>
          ) : (
            <Chance rows={rowsOf(odds, side)} inWar={in_war} isRough={!odds?.isFinal} />
          )}
          <Strength army={army} inWar={in_war} />
        </section>
      ))}
      {armies.map(({ name, characters }, side) => (
        <ul class={TONES[side]} aria-label={`The characters of ${name}`}>
          {characters.map((character) => (
            <CharacterRow character={character} isUp={character.name === request?.who} />
          ))}
        </ul>
      ))}
    </div>
  );
}
