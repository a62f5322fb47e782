import { Refusal, Report } from '../common/diagnostics/diagnostic.js';
import type { ProviderRegistry } from '../constructs/providers/registry.js';
import { live, notIn } from '../ipam/holdings.js';
import { allocationsIn } from '../ledger/allocations.js';
import { lossesOf } from '../pipeline/decide.js';
import { renderFleet } from '../pipeline/render.js';
import { tenantOfPath } from '../renderers/files.js';
import { type CommittedFleet, committedFleet } from './committed-fleet.js';
import { type Blobs, git, gitText, isBlobOf } from './git.js';
import { LEDGER_FOLDER } from './ledger-folder.js';
import { type Candidate, objectionsTo } from './publishable.js';

/** A commit to publish on the way to another. */
export interface Step {
  readonly commit: string;
  /** Whether its output is that of the step before, so that there is nothing to push. */
  readonly isSilent: boolean;
}

/**
 * Finds how clusters can get from a publication to a later commit, if they cannot go directly. From
 * 1.32 to 1.34, for example, the way leads over a commit that has 1.33. Each step is checked as
 * `render publish` will check it.
 */
export class Routes {
  private readonly fleets = new Map<string, CommittedFleet | undefined>();
  private readonly suitable = new Map<string, boolean>();

  constructor(
    private readonly root: string,
    private readonly start: string,
    private readonly goal: string,
    private readonly providers?: ProviderRegistry,
  ) {}

  /** Whether the goal can be published, directly or in steps. */
  isReachable(): boolean {
    const candidate = this.candidate(this.start, this.goal);
    if (!candidate) return false;
    const objections = objectionsTo(candidate);
    return !objections || (objections.mayTakeSteps && this.steps() !== undefined);
  }

  /** The commits between the start and the goal, oldest first. Undefined if no way leads there. */
  steps(): Step[] | undefined {
    const search = (onlySilent: boolean) => this.stepsFrom(this.start, new Set(), onlySilent);
    return search(true) ?? search(false);
  }

  private stepsFrom(from: string, seen: Set<string>, onlySilent: boolean): Step[] | undefined {
    const output = this.fleetAt(this.goal)?.fleet?.platform.spec.output ?? '.';
    for (const commit of commitsBetween(this.root, from, this.goal, output)) {
      if (seen.has(commit)) continue;
      const isSilent = this.haveSameOutput(from, commit);
      if (onlySilent && !isSilent) continue;
      if (!this.mayFollow(from, commit) || !this.isSuitable(commit)) continue;
      seen.add(commit);
      const rest = this.mayFollow(commit, this.goal)
        ? []
        : this.stepsFrom(commit, seen, onlySilent);
      if (rest) return [{ commit, isSilent }, ...rest];
    }
    return undefined;
  }

  private mayFollow(from: string, to: string): boolean {
    const candidate = this.candidate(from, to);
    return candidate !== undefined && objectionsTo(candidate) === undefined;
  }

  private isSuitable(commit: string): boolean {
    const isSuitable =
      this.suitable.get(commit) ?? (this.losesNoMore(commit) && this.isFresh(commit));
    this.suitable.set(commit, isSuitable);
    return isSuitable;
  }

  /**
   * A branch may drop a worker group in one commit and restore it in the next. Publishing the first
   * would delete what both the start and the goal have.
   */
  private losesNoMore(commit: string): boolean {
    const [start, step, goal] = [this.start, commit, this.goal].map((each) => this.fleetAt(each));
    if (!start || !step || !goal) return false;
    // A release of addresses, for one, changes only the ledger.
    if (this.haveSameOutput(this.start, commit)) return true;
    const isMissed = (path: string) => goal.output.paths.has(path) && !step.output.paths.has(path);
    // A placeholder is missing whenever its layer has something else.
    const paths = [...start.output.paths].filter((path) => !path.endsWith('/empty.yaml'));
    if (paths.some(isMissed)) return false;

    const liveIn = ({ ledger }: CommittedFleet) => live(allocationsIn(ledger));
    const givenUp = notIn(liveIn(step), liveIn(start));
    const goneForGood = notIn(liveIn(goal), liveIn(start));
    if (notIn(goneForGood, givenUp).length > 0) return false;

    const lossesAt = (to: string) => {
      const candidate = this.candidate(this.start, to);
      const losses = candidate ? lossesOf(candidate) : [];
      return losses.map(({ tenant, code, subject }) => `${tenant} ${code} ${subject}`);
    };
    const ofStep = lossesAt(commit);
    const ofGoal = ofStep.length > 0 ? lossesAt(this.goal) : [];
    return ofStep.every((loss) => ofGoal.includes(loss));
  }

  /** Whether the commit passes `render --check`. Only the release that rendered it can tell. */
  private isFresh(commit: string): boolean {
    const step = this.fleetAt(commit);
    if (!step?.fleet) return false;
    // An earlier commit's plugins are never run, so they count as another release.
    const plugins = this.fleetAt(this.goal)?.fleet?.platform.spec.plugins ?? [];
    const code = ['package.json', 'package-lock.json', ...plugins];
    if (!git(this.root, ['diff', '--quiet', commit, this.goal, '--', ...code]).ok) return true;

    const { fleet, ledger, ledgerFiles, output } = step;
    const input = { fleet, ledger, baseline: ledger, providers: this.providers };
    const rendered = renderFleet(input, new Report());
    if (!rendered || rendered.ledger.changesTo(ledgerFiles).size > 0) return false;
    const { files } = rendered;
    return [...files.keys()].every((path) =>
      files.matches(path, (bytes) => isBlobOf(output.blobs.get(path), bytes)),
    );
  }

  /** Only the tenants that differ are rendered, which in a large fleet are few. */
  private candidate(from: string, to: string): Candidate | undefined {
    const [before, after] = [this.fleetAt(from), this.fleetAt(to)];
    if (!before || !after?.fleet) return undefined;
    const only = new Set([
      ...differingPaths(before.ledgerFiles.blobs, after.ledgerFiles.blobs).flatMap(
        (path) => /^tenants\/(.+)\.yaml$/.exec(path)?.[1] ?? [],
      ),
      ...differingPaths(before.output.blobs, after.output.blobs).flatMap(
        (path) => tenantOfPath(path) ?? [],
      ),
    ]);
    const { root, providers } = this;
    const { fleet, ledger } = after;
    return { root, fleet, ledger, baseline: before.ledger, base: from, only, providers };
  }

  private haveSameOutput(one: string, other: string): boolean {
    const [first, second] = [this.fleetAt(one)?.output, this.fleetAt(other)?.output];
    return !!first && !!second && differingPaths(first.blobs, second.blobs).length === 0;
  }

  private fleetAt(commit: string): CommittedFleet | undefined {
    if (!this.fleets.has(commit)) this.fleets.set(commit, readable(this.root, commit));
    return this.fleets.get(commit);
  }
}

/** A commit may hold a ledger with conflict markers. */
function readable(root: string, commit: string): CommittedFleet | undefined {
  try {
    const committed = committedFleet(root, commit);
    return committed?.ledger.pools && committed;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function differingPaths(one: Blobs, other: Blobs): string[] {
  const paths = new Set([...one.keys(), ...other.keys()]);
  return [...paths].filter((path) => one.get(path) !== other.get(path));
}

/**
 * The commits that follow `from`, lead to `to` and change the ledger or the output, in the order
 * in which to try them. The newest first parent is the best: it has been the source branch's tip, and
 * saves the most steps. After a fast-forward, though, that tip may lie on a second parent.
 */
export function commitsBetween(root: string, from: string, to: string, output: string): string[] {
  const listed = (...flags: string[]) =>
    gitText(root, ['rev-list', '--topo-order', `${from}..${to}`, ...flags]).split('\n');
  const following = new Set(listed('--ancestry-path'));
  const changing = (flag: string) => listed(flag, '--', LEDGER_FOLDER, `:(literal)${output}`);
  const commits = new Set([...changing('--first-parent'), ...changing('--full-history')]);
  return [...commits].filter((commit) => commit !== '' && commit !== to && following.has(commit));
}
