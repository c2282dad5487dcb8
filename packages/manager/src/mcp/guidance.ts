/** Clients cut this at 2 KB. */
export const INSTRUCTIONS = `Use these tools for any work on a Cocos Creator project's scenes, prefabs, assets, settings or running game. Never edit .scene, .prefab or .meta files by hand.
1. List: system_control list_projects. Every other call names a projectId. Take the one whose path you work in; if unsure, ask the person.
2. Read what you will change (scene_query tree or get, asset_query info). Each read gives a revision.
3. Ask the person first before you delete, overwrite, unlink, change many files or settings, or save their unsaved edits (dirtyPolicy "save"), unless they asked for just that. system_control describe gives each action's confirm text, schema and example; dryRun shows what would change.
4. Write one call at a time, with expectedRevisions {url: revision}. One apply or batch can do a whole job. Each write returns the next revisions, so do not read again. For many files, or one that you have not read, pass the revisions of a dryRun.
5. Check status, verification and manifest: they come from reading back. "applied" is saved. After "partial" see manifest.notApplied. After "unknown" read the state; never resend blindly. An error without a status changed nothing: follow its "next".
A reply with a cursor has more pages. A reply with a job is still running: ask project_query job. There is no undo; Git is the recovery.`;

interface Prompt {
  name: string;
  description: string;
  argument: { name: string; description: string };
  text: string;
}

export const PROMPTS: Prompt[] = [
  {
    name: 'build_ui',
    description: 'Build a screen or dialog, and check its layout',
    argument: { name: 'goal', description: 'What to build, and in which scene or prefab' },
    text: `Build a UI in my Cocos Creator project with the cocos tools.
1. Find the project (system_control list_projects) and read the target document (scene_query tree), or make one (scene_control create).
2. Look for images, fonts and prefabs to reuse (asset_query find). scene_query describe_class lists the templates and a component's properties.
3. Build the whole subtree in one scene_edit apply. Start controls from templates, place things with Widget and Layout, and wire buttons with clickEvents.
4. Run scene_query layout at a wide and a tall resolution and look at scene_query picture. Fix the spec and apply it again until it is right.
5. Tell me what the manifest says changed.`,
  },
  {
    name: 'repair_project',
    description: 'Find missing scripts, broken references and stale overrides, and fix them',
    argument: { name: 'focus', description: 'A symptom or a folder to start from' },
    text: `Repair my Cocos Creator project with the cocos tools.
1. Find the project (system_control list_projects), then read every page of project_query check and project_query diagnostics.
2. Group the problems by cause. For a missing script, project_edit repair with fix "script" and no "to" ranks the replacements. For a missing asset, look for the renamed or moved one (asset_query find) before you remove a reference.
3. Plan the fixes with dryRun (project_edit repair, scene_edit batch). Show me the plan, and wait for my word on anything that deletes.
4. Apply one write at a time, with the revisions from the dry run.
5. Run the check again, and tell me what was fixed and what is left.`,
  },
  {
    name: 'playtest',
    description: 'Play the running game and report what goes wrong',
    argument: { name: 'scenario', description: 'What to try, and what should happen' },
    text: `Playtest my Cocos Creator game with the cocos tools.
1. Find the project (system_control list_projects). If it has no running game, start one with build_control run. With no engine for that, ask me before project_edit install_runtime, then use build_control preview.
2. Learn the game: game_query list_tools, tree and screenshot.
3. Play as a player would, with game_control input and play. Use game_control set or call only to reach a state quickly, and say when you did.
4. After each step compare what happened (game_query get, logs) with what should have. For things that do not collide, use game_query explain_collision.
5. Keep what should stay true as a playtest: write the arguments of a play with scene and expect, and "formatVersion":1, to playtests/NAME.json beside assets/. \`cocos-mcp playtest FILE\` replays it.
6. Report each fault with the steps that reproduce it. Changes to the running game are not saved: propose the scene or script edit that would fix it.`,
  },
];
