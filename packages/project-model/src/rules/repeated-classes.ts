import type { Problem } from '../problem';
import type { Project } from '../project/project';
import { readLiterals, statedClassNames } from '../scripts/literals';
import type { ScriptInput } from './rule';

export function scriptWithClass(project: Project, name: string, except?: string): string | undefined {
  return project.classes
    .find(name)
    .find((info) => info.script && info.script.url !== except && info.name === name)?.script?.url;
}

/** TypeScript allows this, but the engine registers only one class of a name. */
export function repeatedClasses({ project, url, text }: ScriptInput): Problem<'repeated_class'>[] {
  return statedClassNames(readLiterals(text, url)).flatMap((name) => {
    const other = scriptWithClass(project, name, url);
    const message = `${other} has the class ${name} too; Creator needs one of them renamed.`;
    return other ? { kind: 'repeated_class', other, message } : [];
  });
}
