import { XMLBuilder } from 'fast-xml-parser';

export interface TestCase {
  name: string;
  file: string;
  seconds: number;
  /** Why it failed. */
  failure?: string;
  /** Why it did not run. */
  error?: string;
  screenshot?: string;
}

/** XML has no way to write most control characters, and a game's text may hold them. */
function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');
}

export function junitReport(cases: TestCase[]): string {
  const problem = (text: string | undefined): object | undefined =>
    text === undefined ? undefined : { '@message': printable(text).split('\n')[0], '#text': printable(text) };
  const testsuite = {
    '@name': 'playtests',
    '@tests': cases.length,
    '@failures': cases.filter(({ failure }) => failure !== undefined).length,
    '@errors': cases.filter(({ error }) => error !== undefined).length,
    testcase: cases.map(({ name, file, seconds, failure, error, screenshot }) => ({
      '@name': printable(name),
      '@classname': printable(file),
      '@time': seconds.toFixed(3),
      failure: problem(failure),
      error: problem(error),
      'system-out': screenshot && `[[ATTACHMENT|${printable(screenshot)}]]`,
    })),
  };
  const builder = new XMLBuilder({
    format: true,
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    suppressBooleanAttributes: false,
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites: { testsuite } })}`;
}
