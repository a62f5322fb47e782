import { digestOf } from '../../common/hash.js';
import { formatBytes } from '../../common/quantity.js';
import { count } from '../../common/words.js';
import { formatHostPort } from '../../constructs/control-plane/exposure/access.js';
import { formatAmount, SUMMED, type TeamUsage } from '../../constructs/teams/quotas.js';
import { formatCidr, formatRange, parseAddress, size } from '../../ipam/address.js';
import { describeKind } from '../../ipam/allocation.js';
import type { PoolView, Segment } from '../../ipam/usage.js';
import { RETIREMENT_STAGES } from '../../ledger/record.js';
import { formatNodes } from '../list/formats.js';
import { SCRIPT, STYLE } from './assets.js';
import { html, Markup } from './html.js';
import { layerDiagram } from './layer-diagram.js';
import type { FleetView, TenantView } from './model.js';

/** `render report` knows its own pages by this tag, and overwrites no other file. */
export const GENERATOR = '<meta name="generator" content="Tenantry">';

/** The page is self-contained. Its policy lets it fetch nothing and run only its own script. */
export function fleetPage({ name, engine, tenants, pools, teams }: FleetView): string {
  const scriptHash = digestOf(SCRIPT);
  const policy = new Markup(
    `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'`,
  );
  const nodes = tenants.reduce((sum, tenant) => sum + tenant.nodes.max, 0);
  const extent = `${count(tenants.length, 'tenant')} with up to ${count(nodes, 'worker')}`;
  const tool = engine === 'flux' ? 'Flux' : 'Argo CD';
  return html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    ${new Markup(GENERATOR)}
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <title>Fleet ${name}</title>
    <style>${new Markup(STYLE)}</style>
    <header>
      <h1>Fleet ${name}</h1>
      <p>${extent}, delivered by ${tool}. As declared in Git, not as running.</p>
    </header>
    ${tenantTable(tenants)}
    ${poolMaps(pools, tenants)}
    ${quotaTable(teams)}
    <script>${new Markup(SCRIPT)}</script>
    </html>
    `.text;
}

const COLUMNS = [
  'Tenant',
  'Team',
  'Environment',
  'Version',
  'Control plane',
  'Provider',
  'Host',
  'Nodes',
  'Endpoint',
  'Stage',
  'Requests',
  'Addons',
];

function tenantTable(tenants: readonly TenantView[]): Markup {
  // Most tenants have the same layers, so each distinct diagram is in the page once.
  const diagrams = new Map<string, number>();
  const rows = tenants.map((tenant) => {
    const diagram = layerDiagram(tenant.layers).text;
    if (!diagrams.has(diagram)) diagrams.set(diagram, diagrams.size);
    return tenantRow(tenant, diagrams.get(diagram));
  });
  const headings = COLUMNS.map((column, index) => {
    const order = index === 0 ? 'ascending' : 'none';
    return html`<th aria-sort="${order}"><button>${column}</button></th>`;
  });
  const templates = [...diagrams].map(
    ([diagram, id]) => html`<template id="diagram-${id}">${new Markup(diagram)}</template>`,
  );
  return html`<section id="tenants">
    <header><h2>Tenants</h2><output id="shown"></output><input id="search" type="search" placeholder="Search" aria-label="Search tenants"></header>
    <div class="scroll"><table>
      <thead><tr>${headings}</tr></thead>
      <tbody>${rows}</tbody>
    </table></div>
  </section>
  <section id="layers"><header><h2>Layers of <span id="chosen"></span></h2><p>Choose a tenant above. Arrows show what waits for what.</p></header><div id="diagram"></div></section>
  ${templates}`;
}

function tenantRow(tenant: TenantView, diagram?: number): Markup {
  const { name, stage, nodes, endpoint, requests } = tenant;
  const hostSortKey = endpoint && (parseAddress(endpoint.host)?.first ?? endpoint.host);
  const state = RETIREMENT_STAGES.some((each) => each === stage) ? `retiring: ${stage}` : stage;
  const requested =
    requests &&
    `${requests.cpu} CPU, ${formatBytes(requests.memory)}, ${formatBytes(requests.storage)} disk`;
  return html`<tr data-name="${name}" data-diagram="${diagram}">
    <td><button>${name}</button></td>
    <td>${tenant.team}</td>
    <td>${tenant.environment}</td>
    <td>${tenant.version}</td>
    <td>${tenant.type}</td>
    <td>${tenant.provider}</td>
    <td>${tenant.host}</td>
    <td data-sort="${nodes.max}">${formatNodes(nodes)}</td>
    <td data-sort="${hostSortKey}"><code>${endpoint && formatHostPort(endpoint)}</code></td>
    <td>${stage === 'active' ? state : html`<mark>${state}</mark>`}</td>
    <td data-sort="${requests?.memory ?? 0}">${requested}</td>
    <td>${tenant.addons.join(', ')}</td>
  </tr>`;
}

/** Steps of this many degrees keep any two neighbours' hues far apart. */
const GOLDEN_ANGLE = 137.5;

function poolMaps(pools: readonly PoolView[], tenants: readonly TenantView[]): Markup | undefined {
  if (pools.length === 0) return undefined;
  const hues = new Map(
    tenants.map(({ name }, index) => [name, Math.round((210 + index * GOLDEN_ANGLE) % 360)]),
  );
  return html`<section id="pools">
    <header><h2>Address pools</h2><p>In address order, not to scale. A colour is an owner, hollow is held, hatched reserved, grey free. Point at one for its range.</p></header>
    ${pools.map((view) => poolMap(view, hues))}
  </section>`;
}

function poolMap({ pool, usage, segments }: PoolView, hues: ReadonlyMap<string, number>): Markup {
  const used = `${usage.total - usage.free} of ${usage.total} used (${usage.percentUsed} %)`;
  const held = usage.held > 0n && `, ${usage.held} held`;
  return html`<article class="pool">
    <h3>${pool.name} <code>${formatCidr(pool.cidr)}</code></h3>
    <p>${used}${held}. The largest free run is ${usage.largestRun}.</p>
    <meter max="100" low="70" high="85" optimum="0" value="${usage.percentUsed}"></meter>
    <div class="map">${segments.map((segment) => segmentCell(segment, hues))}</div>
  </article>`;
}

/** The width is logarithmic in the size, so that one address stays visible beside a free /64. */
function segmentCell(segment: Segment, hues: ReadonlyMap<string, number>): Markup {
  const range = formatRange(segment.range);
  const style = `--bits:${size(segment.range).toString(2).length}`;
  if (segment.state === 'free' || segment.state === 'reserved') {
    const what = segment.state === 'free' ? 'free' : segment.what;
    return html`<i class="${segment.state}" style="${style}" title="${range}: ${what}"></i>`;
  }
  const { tenant, kind } = segment.allocation;
  const coloured = `${style};--hue:${hues.get(tenant) ?? 0}`;
  const held = segment.state === 'held' ? ', held' : '';
  const title = `${range}: ${tenant}, ${describeKind(kind)}${held}`;
  return html`<i class="${segment.state}" style="${coloured}" data-owner="${tenant}" title="${title}">${tenant}</i>`;
}

function quotaTable(teams: readonly TeamUsage[]): Markup | undefined {
  if (teams.length === 0) return undefined;
  const headings = SUMMED.map((resource) => html`<th>${resource}</th>`);
  const rows = teams.map(({ team, environment, resources }) => {
    const owner = environment ? `${team} / ${environment}` : team;
    return html`<tr><td>${owner}</td>${resources.map(quotaCell)}</tr>`;
  });
  return html`<section id="quotas">
    <header><h2>Team quotas</h2><p>Counted at the autoscaler's maximum.</p></header>
    <div class="scroll"><table><thead><tr><th>Team</th>${headings}</tr></thead><tbody>${rows}</tbody></table></div>
  </section>`;
}

function quotaCell({ resource, used, limit }: TeamUsage['resources'][number]): Markup {
  if (limit === undefined) return html`<td>${formatAmount(resource, used)}</td>`;
  const share = limit === 0 ? 1 : (used / limit).toFixed(3);
  return html`<td>${formatAmount(resource, used)} of ${formatAmount(resource, limit)}
    <meter low="0.7" high="0.85" optimum="0" value="${share}"></meter></td>`;
}
