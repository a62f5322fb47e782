import { memoised } from '../common/collections.js';
import type { PlatformSpec } from './schema/platform.js';
import type { Team } from './schema/teams.js';

/** Teams by name and by folder. The two cannot clash, since only a folder has a slash. */
type TeamIndex = ReadonlyMap<string, Team>;

// Every tenant looks up its team, so the index is made once for each list of teams.
const sharedIndex = memoised(indexTeams);

const NO_TEAMS: TeamIndex = new Map();

function indexOf({ tenancy, teams }: PlatformSpec): TeamIndex {
  return tenancy === 'disabled' ? NO_TEAMS : sharedIndex(teams);
}

/** Of two teams with one name or folder, the first wins. */
function indexTeams(teams: readonly Team[]): TeamIndex {
  const index = new Map<string, Team>();
  for (const team of teams) {
    for (const key of [team.name, team.folder ?? team.name]) {
      if (!index.has(key)) index.set(key, team);
    }
  }
  return index;
}

export function teamNamed(platform: PlatformSpec, name: unknown): Team | undefined {
  return typeof name === 'string' && !name.includes('/') ? indexOf(platform).get(name) : undefined;
}

/**
 * The team whose folder holds this file or folder, however deep. Letter case counts, as it does in
 * CODEOWNERS.
 */
export function folderOwner(platform: PlatformSpec, path: string): Team | undefined {
  const parent = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  if (!parent.includes('/')) return undefined;
  return indexOf(platform).get(parent) ?? folderOwner(platform, parent);
}
