import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'puppeteer-core';

export interface CompiledScript {
  code: string;
  commonJs?: boolean;
  /** The source line of each line of `code`. */
  lines?: number[];
  specifiers: string[];
  /** The names that it imports from `cc`. */
  engineNames: string[];
}

/** The compiler and the browser's driver are a bundle of their own: they are large, and few calls need them. */
export interface Tools {
  /** Throws a syntax error, with its `line`. */
  compile(text: string, name: string, allowDeclareFields: boolean): CompiledScript;
  /** The file that an import names, as Creator finds it in `node_modules`. */
  resolvePackage(specifier: string, folder: string, kind: 'import' | 'require'): string | undefined;
  findBrowser(): string | undefined;
  launch(executablePath: string, args: string[], profile: string): Promise<Browser>;
}

export function loadTools(): Tools {
  const folder = import.meta.url.endsWith('.ts') ? '../../dist/' : './';
  return createRequire(import.meta.url)(
    fileURLToPath(new URL(`${folder}cocos-mcp-game-tools.cjs`, import.meta.url)),
  );
}
