// Both armies as they stand: their tokens, and each character's hit points and supplies.

import type { VNode } from "preact";
import { counted } from "../ui/words";
import type { Army, Character, GameState } from "./calls";

export const TONES = ["first", "second"];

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
    ...attacks.map(({ kind, supply }) => supply !== undefined && `${kind} ${supply}`),
    hero_points > 0 && counted(hero_points, "point"),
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

export function Armies({ game: { armies, in_war, request } }: { game: GameState }): VNode {
  return (
    <div class="piles">
      {armies.map((army, side) => (
        <section class={TONES[side]} aria-label={army.name}>
          <h3>{army.name}</h3>
          {army.starting_tokens > 0 && <Tokens army={army} />}
          <small>
            {counted(army.troops, "troop")}
            {in_war && ` · ${counted(army.wins, "battle")} won`}
          </small>
          <ul>
            {army.characters.map((character) => (
              <CharacterRow character={character} isUp={character.name === request?.who} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
