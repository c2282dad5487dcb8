import type { ActionOutput, ErrorBody, RunningJob } from '@cocos-mcp/contract';

export type CheckAnswer = ActionOutput<'project_query.check'> | RunningJob | { error: ErrorBody };

/** It has no `answer` while it runs. */
export interface Check {
  time: Date;
  answer?: CheckAnswer;
}

/** The last check that the page asked for, by project. */
export class Checks {
  private readonly last = new Map<string, Check>();

  constructor(private readonly ask: (projectId: string) => Promise<CheckAnswer>) {}

  get(projectId: string): Check | undefined {
    return this.last.get(projectId);
  }

  /** Forgets those of projects that are not `online`. */
  start(projectId: string, online: string[]): void {
    for (const id of this.last.keys()) if (!online.includes(id)) this.last.delete(id);
    const before = this.last.get(projectId);
    if (!online.includes(projectId) || (before && !before.answer)) return;
    const check: Check = { time: new Date() };
    this.last.set(projectId, check);
    void this.ask(projectId).then((answer) => Object.assign(check, { answer }));
  }
}
