interface ToolText {
  /** Stands before the signatures. */
  lead: string;
  /** The only property descriptions in `tools/list`: those that a first correct call needs. */
  hints?: Record<string, string>;
}

const WRITES = 'Needs expectedRevisions {url:revision} for what exists.';

/** The tools, in the order of `tools/list`. One that has no action is not listed. */
export const TOOL_TEXT: Record<string, ToolText> = {
  system_control: { lead: 'Cocos Creator projects.', hints: { name: 'tool.action' } },
  scene_query: {
    lead: 'Read scenes and prefabs, with their revision.',
    hints: {
      document: 'db://assets/A.scene or uuid',
      node: 'id or path: Canvas/Title',
      where: '{property:value}',
      resolutions: '[[1280,720]]',
    },
  },
  scene_edit: {
    lead: 'Edit a scene or prefab; saves and verifies. Values: Inspector names, enum names, "#ff8800", [1,2,0], an asset url, a node path. Button clickEvents:[{target,component,handler}].',
    hints: {
      document: 'db://assets/A.scene or uuid',
      parent: 'id or path: Canvas/Title',
      spec: '{name,template?:Button|Sprite|ScrollView|Cube…,prefab?:url,position?,rotation?,scale?,active?,size?,anchor?,components?:{Label:{string:"Hi"}},children?:[spec]}',
      ops: '{op,…}: create(parent,spec) set(node,props?,components?) move(node,parent?,index?) duplicate(node,name?) delete(node) add_component(node,component,props?) remove_component(node,component)',
      expectedRevisions: '{url:revision} from the last read or write',
    },
  },
  scene_control: { lead: 'Scene and prefab documents.', hints: { document: 'db://assets/A.scene' } },
  prefab_edit: {
    lead: `Prefab instances. ${WRITES}`,
    hints: { prefab: 'new url', overrides: 'ids or Label.string; default all' },
  },
  asset_query: { lead: 'Read assets, by db:// url or uuid.' },
  asset_edit: {
    lead: `Change assets and scripts. ${WRITES}`,
    hints: {
      values:
        'image {type,borderTop…}; folder {isBundle}; .mtl {effect:"unlit",mainColor…}; .anim {wrapMode,tracks:[{node?,component?,property,keys:[[sec,value]]}],events:[{time,func}]}',
    },
  },
  project_query: { lead: 'Read the project.' },
  project_edit: {
    lead: `Change the project. ${WRITES}`,
    hints: {
      settings:
        '{designResolution:{width,height},layers|physicsGroups|modules:{name:bool},collisions:{group:[group]}}',
    },
  },
  build_control: { lead: 'Build and preview in Creator.' },
  game_query: { lead: 'Read a running game.' },
  game_control: {
    lead: 'Drive a running game.',
    hints: {
      inputs: '{tap:node|[x,y]} {drag,to} {key} {text} {call,input}, with frame?,frames?',
      watch: 'Canvas/Hero:position.x, A/B:Label.string, tool().x',
      until: '{watch,equals|above|below|exists}',
      expect: 'as until',
    },
  },
};
