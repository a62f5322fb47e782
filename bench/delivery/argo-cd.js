import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installManifest } from '../../test/conformance/support/controllers.js';
import { eventually } from '../../test/conformance/support/eventually.js';
import { freePorts } from '../../test/conformance/support/ports.js';
import { Processes } from './processes.js';
import { until } from './waiting.js';

const APPLICATIONS = '/apis/argoproj.io/v1alpha1/applications';
/** No tenant is registered as a cluster, so only these layers can sync. */
const ON_MANAGEMENT = /^tenantry|\.(?:namespace|control-plane|cluster|workers|addons)$/;
/** What docs/scale.md asks for, as Argo CD's manifests hand it on from `argocd-cm`. */
const TUNED = { ARGOCD_RECONCILIATION_TIMEOUT: '3m', ARGOCD_RECONCILIATION_JITTER: '3m' };

export class ArgoCd {
  static engine = 'argocd';
  static namespace = 'argocd';
  static settings = {};
  static groups = ['argoproj.io'];

  constructor(folder, cluster) {
    this.cluster = cluster;
    const home = join(folder, 'argo-cd');
    this.processes = new Processes(home, {
      PATH: `${home}/bin:${process.env.PATH}`,
      KUBECONFIG: cluster.kubeconfig,
      ARGOCD_FAKE_IN_CLUSTER: 'true',
      ARGOCD_GPG_ENABLED: 'false',
      ARGOCD_ASK_PASS_SOCK: join(home, 'ask-pass'),
      ARGOCD_PLUGINSOCKFILEPATH: join(home, 'bin'),
    });
    mkdirSync(join(home, 'bin'));
    // Upstream's image has a script of this name.
    const verify = '#!/bin/sh\ngit verify-commit "$@" 2>&1 || true\n';
    writeFileSync(join(home, 'bin/git-verify-wrapper.sh'), verify, { mode: 0o755 });
  }

  /** Its Deployments are only stored, since there is no node. */
  async install() {
    const file = `--filename=${installManifest('argo-cd')}`;
    await this.cluster.server.kubectl(['apply', '--server-side', '--namespace=argocd', file]);
  }

  async start(isPartitioned) {
    const [redis, repos, server, ...metrics] = await freePorts(6);
    const metricsPorts = {
      'repo-server': metrics[0],
      'application-controller': metrics[1],
      server: metrics[2],
    };
    const start = (name, flags) =>
      this.processes.start(
        'argocd',
        [
          `--redis=127.0.0.1:${redis}`,
          '--loglevel=warn',
          `--metrics-port=${metricsPorts[name]}`,
          ...flags,
        ],
        { ARGOCD_BINARY_NAME: `argocd-${name}`, ...(isPartitioned && TUNED) },
      );
    const listensOn = (port) => [
      '--address=127.0.0.1',
      '--metrics-address=127.0.0.1',
      `--port=${port}`,
    ];
    const client = [`--repo-server=127.0.0.1:${repos}`];
    this.processes.start('redis-server', [
      '--bind',
      '127.0.0.1',
      '--port',
      `${redis}`,
      '--save',
      '',
    ]);
    start('repo-server', [...listensOn(repos)]);
    start('application-controller', client);
    // The server is there for its webhook.
    start('server', [...listensOn(server), ...client, '--insecure']);
    this.serverUrl = `http://127.0.0.1:${server}`;
    this.metricsUrl = `http://127.0.0.1:${metricsPorts['application-controller']}/metrics`;
    await eventually(() => fetch(`${this.serverUrl}/healthz`));
  }

  /** GitHub's webhook, which lists the changed files. */
  async notify({ url, branch, before, after, files }) {
    const body = JSON.stringify({
      ref: `refs/heads/${branch}`,
      before,
      after,
      commits: [{ modified: files }],
      repository: { html_url: url.replace(/\.git$/, ''), default_branch: 'main' },
    });
    const headers = { 'content-type': 'application/json', 'x-github-event': 'push' };
    const response = await fetch(`${this.serverUrl}/api/webhook`, {
      method: 'POST',
      headers,
      body,
    });
    if (!response.ok) throw new Error(`The webhook was refused: ${await response.text()}`);
  }

  /** Ends when every Application has taken the commit, be it only at its next poll. */
  async awaitSettled({ after }, size) {
    await until(3 + size / 15, async () => {
      const { rows } = await this.cluster.api.table(APPLICATIONS);
      const syncable = rows.filter(({ cells: [name] }) => ON_MANAGEMENT.test(name));
      const isDone = ({ cells: [, sync, , revision] }) => sync === 'Synced' && revision === after;
      return syncable.length > 5 * size && syncable.every(isDone);
    });
  }

  /** Argo CD polls at random times, so this waits for as many polls as there are Applications. */
  async cpuOfQuietInterval() {
    const { rows } = await this.cluster.api.table(APPLICATIONS);
    const before = await this.countReconciliations();
    let polls = 0;
    const seconds = await this.processes.cpuDuring(() =>
      until(15, async () => {
        polls = (await this.countReconciliations()) - before;
        return polls >= rows.length;
      }),
    );
    return (seconds * rows.length) / polls;
  }

  async countReconciliations() {
    const metrics = await (await fetch(this.metricsUrl)).text();
    const counts = [...metrics.matchAll(/^argocd_app_reconcile_count\S* (\S+)$/gm)];
    return counts.reduce((sum, [, count]) => sum + Number(count), 0);
  }
}
