import { lineAt, whyNoContent } from '../files/text';
import type { Problem } from '../problem';
import type { ProjectInput } from './rule';

/** A script that Creator cannot compile. No other script then runs either. */
export function scriptSyntax({ project: { scripts } }: ProjectInput, url: string): Problem<'script_error'>[] {
  const error = scripts.syntaxError(url);
  if (!error) return [];
  const text = scripts.text(url) ?? '';
  const [marker, lack] = [/^(<{7}|={7}|>{7})( |\r?$)/m.exec(text), whyNoContent(text)];
  const cause = `does not compile: ${error.message.replace(/\.? \(\d+:\d+\)$/, '')}`;
  return [
    {
      kind: 'script_error',
      line: marker ? lineAt(text, marker.index) : error.loc?.line,
      message: `It ${marker ? 'has Git merge markers' : (lack ?? cause)}.`,
      cure: marker ? 'Finish the merge.' : undefined,
      group: 'syntax',
    },
  ];
}
