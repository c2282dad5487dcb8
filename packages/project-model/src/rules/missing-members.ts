import type { Class } from '@babel/types';
import { engineClass } from '../classes/engine';
import type { ClassInfo } from '../classes/types';
import type { Problem } from '../problem';
import type { Step } from '../scripts/lookups';
import { wholeName } from '../scripts/script-facts';
import { DOTTED_NAME, nameOf } from '../scripts/syntax';
import type { ScriptInput } from './rule';

const OF_COMPONENTS =
  /^(_.*|node|name|uuid|enabled\w*|isValid|hideFlags|addComponent|getComponents?(InChildren)?|destroy|schedule(Once)?|unschedule(AllCallbacks)?)$/;

/** A component calls a method of its own, or of another script's component, that was renamed or removed. */
export function missingMembers(script: ScriptInput): Problem<'script_error'>[] {
  const { project, url, code } = script;
  const [node] = code.classes.size > 0 ? project.classes.componentsDeclaredIn(url) : [];
  const own = node && project.classes.inScript(url).find(({ kind }) => kind === 'component');
  const found = node && code.classes.get(Number(node.start));
  if (!own || !found) return [];
  return found.members.flatMap(({ steps, name, line }) => {
    const owner = OF_COMPONENTS.test(name) || name in {} ? undefined : classAt(script, own, steps.at(-1));
    if (!owner?.script?.complete || owner.script.methods.includes(name) || name in owner.props) return [];
    if (mayHave(script, owner, name)) return [];
    const message = `${owner.name} has no member ${name}.`;
    return {
      kind: 'script_error',
      line,
      message,
      cure: 'Correct the name, or declare it.',
      warning: steps.length > 0 || undefined,
    };
  });
}

function classAt(
  { project, scripts, url }: ScriptInput,
  own: ClassInfo,
  step: Step | undefined,
): ClassInfo | undefined {
  if (!step) return own;
  if (step.to === 'field')
    return own.fields[step.name]?.array === undefined
      ? scripts.classOf(own.fields[step.name]?.type ?? 'cc.Node')
      : undefined;
  const constant = 'type' in step ? scripts.constantOf(url, step.type) : undefined;
  return constant?.kind === 'class'
    ? project.classes.inScript(constant.declared.scope.url).find(({ kind }) => kind === 'component')
    : undefined;
}

function declares({ body }: Class, name: string): boolean {
  return body.body.some((member) => {
    if (!('key' in member)) return member.type === 'TSIndexSignature';
    const parameters = 'params' in member ? member.params : [];
    return nameOf(member.key) === name || parameters.some(({ type }) => type === 'TSParameterProperty');
  });
}

/** Its plain fields count too, and by the text, whatever a base class has or some code adds or tests for. */
function mayHave({ project, scripts, url }: ScriptInput, owner: ClassInfo, name: string): boolean {
  const home = owner.script?.url ?? url;
  const [node] = project.classes.componentsDeclaredIn(home);
  // The engine's other classes have methods that we do not know.
  const engineBase = project.classes.lineage(owner.id).find((id) => engineClass(id));
  if (!node || declares(node, name) || engineBase !== 'cc.Component') return true;
  const word = wholeName(name);
  const declared = String.raw`(?<!\.)${word}`;
  const isDirect = node.superClass && scripts.constantOf(home, node.superClass)?.kind === 'engine';
  const added = String.raw`\.${word}\s*(=[^=]|&&|\?)|if \(!?${DOTTED_NAME}\.${word}\)|interface (Component\b|${wholeName(owner.name)})|Object\.assign\(this`;
  return scripts.anyMatches(isDirect ? added : `${added}|${declared}`);
}
