// Runs a served game's scripts and adds no runtime, as in Creator's preview or a build.
import type { PageScripts } from '../packages/game-runtime/hosted-script';
import { runScripts } from '../packages/game-runtime/src/hosted/modules';
import type { Untyped } from './engine';

const page: Untyped = globalThis;

page.cocosMcpHost = {
  loadScripts(scripts: PageScripts) {
    // Or the installed runtime would leave the game to this one.
    page.cocosMcpHost = undefined;
    return runScripts(page.System, scripts);
  },
};
