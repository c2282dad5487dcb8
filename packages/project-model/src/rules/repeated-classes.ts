import { posix } from 'node:path';
import { isTypeScript } from '../kinds/registry';
import { append } from '../maps';
import type { Problem } from '../problem';
import type { Project } from '../project/project';
import { oncePerCheck, type ScriptInput } from './rule';

const STATED = /@ccclass\b(?:\(\s*['"`]([^'"`]+))?/g;

export function scriptWithClass(project: Project, name: string): string | undefined {
  return project.classes.find(name).find((info) => info.script && info.name === name)?.script?.url;
}

/** By name: the scripts whose text may give it to a class. Only those have to be parsed. */
const claimants = oncePerCheck(({ project: { scripts } }) => {
  const byName = new Map<string, string[]>();
  for (const url of scripts.urls().filter(isTypeScript))
    for (const [, name] of (scripts.text(url) ?? '').matchAll(STATED))
      append(byName, name ?? posix.parse(url).name, url);
  return byName;
});

/** TypeScript allows this, but the engine registers only one class of a name. */
export function repeatedClasses(input: ScriptInput): Problem<'repeated_class'>[] {
  const { project, url, code } = input;
  if (code.classes.size === 0) return [];
  return project.classes.namesIn(url).flatMap((name) => {
    const other = claimants(input)
      .get(name)
      ?.find(
        (each) =>
          each !== url && project.scripts.mayBeShown(each) && project.classes.namesIn(each).includes(name),
      );
    const message = `${other} has the class ${name} too; Creator needs one of them renamed.`;
    return other ? { kind: 'repeated_class', other, message, group: name } : [];
  });
}
