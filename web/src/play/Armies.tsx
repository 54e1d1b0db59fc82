// Both armies as they stand: their odds and tokens, and each character's hit points and supplies.

import type { VNode } from "preact";
import { capitalised, counted } from "../ui/words";
import type { Army, Character, GameState } from "../library/game";
import type { Odds } from "./odds";
import { Chance, rowsOf, TONES } from "./OddsLine";

function Tokens({ army: { tokens = 0, starting_tokens = 0 } }: { army: Army }): VNode {
  return (
    <p class="tokens" role="img" aria-label={`${tokens} of ${counted(starting_tokens, "token")}`}>
      {Array.from({ length: starting_tokens }, (_, index) => (
        <i class={index < tokens ? "" : "lost"} />
      ))}
    </p>
  );
}

function CharacterRow({ character, isUp }: { character: Character; isUp: boolean }): VNode {
  const { name, hp, full_hp, hero_points, fate, absent, attacks } = character;
  const resources = [
    fate ?? (absent && "not at this battle"),
    ...attacks.map(({ kind, supply }) => supply !== undefined && `${kind} supply ${supply}`),
    hero_points > 0 && counted(hero_points, "hero point"),
  ].filter(Boolean);
  return (
    <li class={fate || absent ? "out" : isUp ? "up" : ""}>
      <span class="name">{name}</span>
      <span>{`${hp}/${full_hp} hp`}</span>
      <span class="health" style={{ "--left": `${(100 * Math.max(hp, 0)) / full_hp}%` }} />
      {resources.length > 0 && <small>{resources.join(" · ")}</small>}
    </li>
  );
}

/** An army that is given by its score has no count of troops. */
export function hasOnlyScore({ units: [first] }: Army): boolean {
  return first?.is_bare === true && first.name === "score";
}

function Strength({ army, inWar }: { army: Army; inWar: boolean }): VNode {
  const { troops, lost, joining, wins } = army;
  const facts = [
    hasOnlyScore(army) ? `Score ${troops.toLocaleString("en")}` : counted(troops, "troop"),
    lost > 0 && `${lost.toLocaleString("en")} lost`,
    joining !== 0 &&
      `${Math.abs(joining).toLocaleString("en")} to ${joining > 0 ? "join" : "leave"}`,
    inWar && counted(wins, "win"),
  ];
  return <small>{facts.filter(Boolean).join(" · ")}</small>;
}

export function Armies({ game, odds }: { game: GameState; odds?: Odds }): VNode {
  const { armies, battle, request } = game;
  const inWar = battle !== null;
  const isDecided = !inWar && !game.in_battle;
  return (
    <div class="piles">
      {armies.map((army, side) => (
        <section class={TONES[side]} aria-label={army.name}>
          <h3>{army.name}</h3>
          {Boolean(army.starting_tokens) && <Tokens army={army} />}
          {isDecided ? (
            <p class="broke">{capitalised(army.broke ?? "holds")}</p>
          ) : (
            <Chance rows={rowsOf(odds, side)} inWar={inWar} isRough={!odds?.isFinal} />
          )}
          {!isDecided && army.broke && <small class="broke">{capitalised(army.broke)}</small>}
          <Strength army={army} inWar={inWar} />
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
