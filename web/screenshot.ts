// Takes the manual's picture of the built page: `CHROMIUM=$(which chromium) npx tsx web/screenshot.ts`.

import { fileURLToPath } from "node:url";
import { start } from "./test/support.js";

const path = fileURLToPath(new URL("../docs/images/playground.png", import.meta.url));
const { visit, stop } = await start();
await visit({ viewport: { width: 1240, height: 860 }, deviceScaleFactor: 1.5 }, (page) =>
  page.screenshot({ path }),
);
await stop();
