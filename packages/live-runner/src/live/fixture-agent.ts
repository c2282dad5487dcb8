import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ActionName, findAction, isRecord, type WriteResult } from '@cocos-mcp/contract';
import { Ajv } from 'ajv';
import type { Fixture } from './fixtures';
import type { ManagerLink } from './manager-link';
import { type Patience, waitFor } from './waiting';

type Input = Record<string, unknown>;

export interface Answer {
  text: string;
  isError: boolean;
  image?: Buffer;
}

const ajv = new Ajv({ strict: false });

function parse(text: string): unknown {
  return text.startsWith('{') ? JSON.parse(text) : undefined;
}

/** An agent that can reach one fixture and nothing else on the Manager. */
export class FixtureAgent {
  readonly called = new Set<string>();

  constructor(
    private readonly link: ManagerLink,
    readonly fixture: Fixture,
    private readonly readOnly: boolean,
    private readonly patience: Patience,
  ) {}

  /** One call, made again while the editor says that it is busy, as that refusal asks. */
  send(name: ActionName, input: Input = {}): Promise<Answer> {
    let last = '';
    const attempt = async (): Promise<Answer | false> => {
      const answer = await this.sendOnce(name, input);
      last = answer.text;
      return !(answer.isError && last.startsWith('{"error":{"code":"EDITOR_BUSY"')) && answer;
    };
    return waitFor(() => `the editor to take ${name}: ${last}`, attempt, this.patience);
  }

  /** Addressed to the fixture, whatever the input says. */
  private async sendOnce(name: ActionName, input: Input): Promise<Answer> {
    const action = findAction(name);
    assert.ok(!this.readOnly || action.effect === 'read', `${name} is not a read, and this run only reads.`);
    const target = 'projectId' in action.input.properties ? { projectId: this.fixture.projectId } : {};
    if (action.scope !== 'manager')
      assert.ok(await this.link.listing(this.fixture), `${this.fixture.name} is no longer open.`);
    this.called.add(name);
    const { content, isError = false } = await this.link.call(
      name,
      { ...input, ...target },
      this.patience.signal,
    );
    const image = content.find((part) => part.type === 'image');
    const text = content.find((part) => part.type === 'text')?.text ?? '';
    return { text, isError, image: image && Buffer.from(image.data, 'base64') };
  }

  /** A call that must succeed, followed to its end if it becomes a job. */
  async answer(name: ActionName, input: Input = {}): Promise<Answer> {
    let answer = await this.send(name, input);
    for (
      let body = parse(answer.text);
      isRecord(body) && body.job && body.status === 'running';
      body = parse(answer.text)
    ) {
      answer = await this.send('project_query.job', { job: body.job });
    }
    assert.ok(!answer.isError, `${name} failed: ${answer.text}`);
    return answer;
  }

  /** The JSON of a successful call, checked against the contract's output schema. */
  async json<Body>(name: ActionName, input: Input = {}): Promise<Body> {
    const body = parse((await this.answer(name, input)).text);
    assert.ok(
      ajv.validate(findAction(name).output, body),
      `The reply of ${name} breaks the contract: ${ajv.errorsText()}`,
    );
    return body as Body;
  }

  /** The error code of a call that must be refused. */
  async refusal(name: ActionName, input: Input): Promise<string> {
    const { text, isError } = await this.send(name, input);
    assert.ok(isError, `${name} was not refused: ${text}`);
    return (JSON.parse(text) as { error: { code: string } }).error.code;
  }

  /** A write as an agent makes it: a dry run for the revisions, then the write, which must be verified. */
  async write(name: ActionName, input: Input): Promise<WriteResult> {
    const { revisions } = await this.json<WriteResult>(name, { ...input, dryRun: true });
    const result = await this.json<WriteResult>(name, { ...input, expectedRevisions: revisions });
    const outcome = [result.status, result.verification.status];
    assert.deepEqual(outcome, ['applied', 'verified'], `${name} ended as ${JSON.stringify(result)}`);
    return result;
  }

  until<Found>(what: string, look: () => Promise<Found | undefined | false>): Promise<Found> {
    return waitFor(what, look, this.patience);
  }

  /** A `db://assets` url or a path inside the fixture, on disk. */
  pathOf(place: string): string {
    return join(this.fixture.path, place.replace('db://', ''));
  }

  exists(place: string): boolean {
    return existsSync(this.pathOf(place));
  }

  read(place: string): string {
    return readFileSync(this.pathOf(place), 'utf8');
  }
}
