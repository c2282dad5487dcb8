import fs from 'node:fs';
import { Launcher } from 'chrome-launcher';
import { getAnyEdgeStable } from 'edge-paths';
import enhancedResolve from 'enhanced-resolve';
import puppeteer from 'puppeteer-core';
import type { Tools } from './port';

export { compile } from './compile';

function orNothing(find: () => string | false | undefined): string | undefined {
  try {
    return find() || undefined;
  } catch {
    return undefined;
  }
}

export const resolvePackage: Tools['resolvePackage'] = (specifier, folder, kind) => {
  const resolver = enhancedResolve.create.sync({
    fileSystem: fs,
    conditionNames: ['browser', kind],
    mainFields: ['browser', 'main'],
    extensions: ['.js', '.json'],
  });
  return orNothing(() => resolver(folder, specifier));
};

/** `CHROME_PATH` names another. */
export const findBrowser: Tools['findBrowser'] = () =>
  orNothing(() => Launcher.getFirstInstallation()) ?? orNothing(getAnyEdgeStable);

export const launch: Tools['launch'] = (executablePath, args, userDataDir) =>
  puppeteer.launch({
    executablePath,
    args,
    userDataDir,
    // The browser ends when its pipe closes, so it cannot outlive us, however we end.
    pipe: true,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    protocolTimeout: 0,
    waitForInitialPage: false,
  });
