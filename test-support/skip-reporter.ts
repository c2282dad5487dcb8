// Ends a run with what was skipped and why, so that a green run is not taken for more than it is.
import type { Reporter, TestModule } from 'vitest/node';

export default class SkipReporter implements Reporter {
  private readonly notices = new Set<string>();

  /** `hasEngine` and `hasCorpus` log a line for what they leave out. */
  onUserConsoleLog({ content }: { content: string }): void {
    for (const line of content.match(/^Skipped\b.*/gm) ?? []) this.notices.add(line);
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    const files = modules.flatMap(({ children, relativeModuleId }) => {
      const skipped = [...children.allTests('skipped')].map((test) => test.result());
      const notes = new Set(skipped.flatMap((result) => ('note' in result && result.note) || []));
      return skipped.length > 0 ? [[`  ${skipped.length} in ${relativeModuleId}`, ...notes].join(': ')] : [];
    });
    const lines = [
      ...(files.length > 0 ? ['Skipped tests:', ...files.sort()] : []),
      ...[...this.notices].sort(),
    ];
    console.log(lines.join('\n') || 'Nothing was skipped.');
  }
}
