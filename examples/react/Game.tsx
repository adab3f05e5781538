// A player in a React page. With `Player<Names>`, from the export's names.ts, the names below are checked too.

import { Player } from "myriorama-player";
import { useEffect, useRef, useState } from "react";

export function Game({ src }: { src: string }) {
  const box = useRef<HTMLDivElement>(null);
  const [player, setPlayer] = useState<Player>();
  const [coins, setCoins] = useState(0);
  const [failure, setFailure] = useState("");

  useEffect(() => {
    if (!box.current) return;
    const made = new Player(box.current, { src, transparent: true, onError: (error) => setFailure(error.message) });
    made.watch("coins", (value) => setCoins(Number(value)));
    made.on("entered", () => setPlayer(made));
    return () => {
      made.destroy();
      setPlayer(undefined);
    };
  }, [src]);

  return (
    <section>
      <div ref={box} />
      <p>Coins: {coins}</p>
      <button disabled={!player} onClick={() => player?.send("earn", 1)}>
        Earn a coin
      </button>
      <p role="alert">{failure}</p>
    </section>
  );
}
