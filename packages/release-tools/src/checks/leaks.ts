import { homedir } from 'node:os';
import { extname } from 'node:path';
import { lintSource } from '@secretlint/core';
import { creator as recommendedRules } from '@secretlint/secretlint-rule-preset-recommend';

const SECRET_RULES = {
  rules: [
    {
      id: '@secretlint/secretlint-rule-preset-recommend',
      rule: recommendedRules,
      // A comment in bundled code must not switch the scan off.
      rules: [{ id: '@secretlint/secretlint-rule-filter-comments', disabled: true }],
    },
  ],
};

/** Anyone's home folder, once slashes are forward. */
const HOME_FOLDER = /(?<![\w./-])(?:[A-Za-z]:)?\/(?:Users|home)\/[^\s/"'`<>*$]+\//;

/** Names the place and the kind of each secret, and never its value. */
export async function secretProblems(path: string, text: string): Promise<string[]> {
  const { messages } = await lintSource({
    source: { filePath: path, ext: extname(path), content: text, contentType: 'text' },
    options: { config: SECRET_RULES, maskSecrets: true, noPhysicFilePath: true },
  });
  return messages.map(
    ({ messageId, loc }) =>
      `Secret: ${path} line ${loc.start.line} holds what looks like a credential (${messageId}).`,
  );
}

/** Finds this checkout's path and any home folder, also as JSON or a Windows path spells them. */
export function localPathProblems(path: string, text: string, root: string): string[] {
  const plain = forwardSlashes(text);
  const own = [root, homedir()].map((folder) => forwardSlashes(folder).replace(/[.*+?^${}()|[\]]/g, '\\$&'));
  const found = new RegExp(`(?<![\\w.-])(?:${own.join('|')})/`).exec(plain) ?? HOME_FOLDER.exec(plain);
  if (!found) return [];
  const line = plain.slice(0, found.index).split('\n').length;
  return [`Local path: ${path} line ${line} holds ${found[0]}`];
}

function forwardSlashes(text: string): string {
  return text.replace(/\\+/g, '/').replaceAll('file://', ' ');
}
