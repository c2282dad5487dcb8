import { Refusal } from '@cocos-mcp/contract';
import type { PreviewPort } from '@cocos-mcp/worker-core';
import { type Channel, inTime } from './channel';

export class CreatorPreview implements PreviewPort {
  private opened?: string;

  constructor(private readonly channel: Channel) {}

  /** Creator names its LAN address, but listens on all of them. */
  async url(): Promise<URL> {
    const given = await this.channel.ask('preview/query-preview-url');
    if (!URL.canParse(given))
      throw new Refusal(
        'EDITOR_BUSY',
        "Creator's preview server is not running yet.",
        'Call again in a moment.',
      );
    const url = new URL(given);
    url.hostname = '127.0.0.1';
    return url;
  }

  async show(url: URL, anyPage: boolean): Promise<'opened' | 'reloaded'> {
    // Nothing closes a page, so each new one would be one more game running.
    if ((anyPage || url.href === this.opened) && (await this.channel.ask('preview/query-connect-num')) > 0) {
      await inTime(this.channel.sendUnwatched('preview/reload-terminal'), 'reloaded the preview');
      return 'reloaded';
    }
    // Creator's own button would use the LAN address, and whichever platform the person has picked.
    await inTime(this.channel.editor.openInBrowser(url.href), 'opened a browser');
    this.opened = url.href;
    return 'opened';
  }
}
