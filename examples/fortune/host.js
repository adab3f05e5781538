// A host for scenes/fortune. It stands in for a server that deals runs, and rejoins one after a reload.

import { Player } from "myriorama-player";

const THEMES = ["mountains", "snow", "cliffs", "river"];
const [SECONDS, BAG_TIMES, EGG_TIMES] = [60, [0, 6, 12, 18, 24, 30, 36, 42, 48], [4, 20, 29, 38, 50]];
const NOTICE_MILLISECONDS = 2500;
const KEY = "fortune-journey";
const [box, status] = [document.getElementsByTagName("main")[0], document.getElementsByTagName("p")[0]];
const now = () => Date.now() / 1000;

/**
 * `start` is set from setting out until the chest is opened or the player goes home.
 * @type {{ count: number, start: number | null, eggs: string[] }}
 */
const journey = { count: 0, start: null, eggs: [], ...recall() };

function recall() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return null;
  }
}

/** @param {Partial<typeof journey>} changes */
function keep(changes) {
  Object.assign(journey, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(journey));
  } catch {
    // Without storage, a reload begins at home.
  }
}

function run() {
  const [start, count] = [journey.start ?? now(), journey.count];
  /** @type {(kind: string, times: number[]) => { id: string, time: number, kind: string }[]} */
  const items = (kind, times) => times.map((time, index) => ({ id: kind + (index + 1), time: start + time, kind }));
  return {
    theme: THEMES[(count - 1) % THEMES.length],
    friend: count % 2 === 0,
    schedule: {
      start,
      end: start + SECONDS,
      now: now(),
      items: [...items("bag", BAG_TIMES), ...items("egg", EGG_TIMES)],
    },
  };
}

let isRejoining = journey.start !== null;
const player = new Player(box, {
  touches: "all",
  ...(isRejoining && { scene: "travel", ...run() }),
});

player.on("entered", ({ bundle }) => {
  status.textContent = "";
  if (bundle !== "travel") {
    keep({ start: null });
  } else if (isRejoining) {
    player.send("eggs", journey.eggs.length);
    status.textContent = "Rejoined your journey";
    setTimeout(() => (status.textContent = ""), NOTICE_MILLISECONDS);
  } else {
    keep({ count: journey.count + 1, start: now(), eggs: [] });
    const { theme, friend, schedule } = run();
    player.setField("land", "Terrain.theme", theme);
    player.setField("land", "Terrain.friend_help", friend);
    player.setSchedule(schedule);
  }
  isRejoining = false;
});
player.onMessage("egg", (id) => keep({ eggs: [...journey.eggs, String(id)] }));
player.onMessage("chest", () => keep({ start: null }));
player.on("error", (error) => {
  console.error(error);
  if (["start", "graphics", "crash"].includes(error.code)) status.textContent = error.message;
});
