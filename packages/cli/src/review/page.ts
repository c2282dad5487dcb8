import { escapeHtml } from '@cocos-mcp/manager/view';
import type { Review, ReviewedDocument, ReviewPicture } from '@cocos-mcp/worker-core';
import { changeLines } from './change-text';

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 120rem; padding: 0 1rem; color-scheme: light dark }
h2 { border-top: 1px solid #8886; padding-top: 1rem; overflow-wrap: anywhere }
.pictures { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem }
figure { margin: 0 } img { max-width: 100%; max-height: 36rem; border: 1px solid #8886 }
figcaption { font-weight: 600 } small { display: block; opacity: .7 }
pre { margin: 2px 0; padding: .2rem .6rem; white-space: pre-wrap; overflow-wrap: anywhere; background: #e9a30022 }
.created, .component_added { background: #1a9e3f22 } .deleted, .component_removed, .unreadable { background: #e5303022 }
.moved { background: #2b7de922 }`;

/** The page needs no script and no other file, so it may run and load none. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

function figure(title: string, picture: ReviewPicture | undefined): string {
  const image = picture?.png ? `<img alt="${title}" src="data:image/png;base64,${picture.png}">` : '';
  const notes = (picture?.notes ?? ['No such file.']).map((note) => `<small>${escapeHtml(note)}</small>`);
  return `<figure><figcaption>${title}</figcaption>${image}${notes.join('')}</figure>`;
}

function section({ asset, changes, unreadable, pictures }: ReviewedDocument, index: number): string {
  const body = unreadable
    ? [`<pre class="unreadable">Not compared: ${escapeHtml(unreadable)}</pre>`]
    : [
        `<div class="pictures">${figure('Before', pictures?.before)}${figure('After', pictures?.after)}</div>`,
        ...changes.map(
          (change) => `<pre class="${change.kind}">${escapeHtml(changeLines(change).join('\n'))}</pre>`,
        ),
      ];
  return [`<h2 id="d${index}">${escapeHtml(asset)}</h2>`, ...body].join('\n');
}

/** One file with everything in it. All text from the project is escaped. */
export function reviewPage({ against, to = 'the files on disk', documents }: Review): string {
  const title = escapeHtml(`Scenes and prefabs: ${against} to ${to}`);
  const links = documents.map(({ asset }, index) => `<li><a href="#d${index}">${escapeHtml(asset)}</a></li>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${documents.length > 0 ? `<ul>${links.join('')}</ul>` : '<p>No scene or prefab has changed.</p>'}
${documents.map(section).join('\n')}
</html>
`;
}
