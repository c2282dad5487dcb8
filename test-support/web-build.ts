/** A finished web build of any Creator 3.8 game with the 2D modules, whose engine the runner's tests borrow. */
export const WEB_BUILD = process.env.COCOS_WEB_BUILD ?? '';

/** For `describe.runIf(hasWebBuild('what'))`. Says so when the tests are skipped. */
export function hasWebBuild(what: string): boolean {
  if (!WEB_BUILD) console.warn(`Skipped ${what}: COCOS_WEB_BUILD is not set.`);
  return WEB_BUILD !== '';
}
