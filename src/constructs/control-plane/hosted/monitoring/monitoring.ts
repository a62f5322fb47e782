import { Construct } from 'constructs';
import type { KubeObject } from '../../../../kubernetes/object.js';
import { Component } from '../../../component.js';
import { hostOf } from '../../../hosts/lookup.js';
import { TENANT_LABEL, tenantMetadata } from '../../../metadata.js';
import type { ResolvedTenant } from '../../../resolved.js';
import { type Leaf, leafCertificate } from '../certificates.js';
import { secretNameOf } from '../keys.js';
import { type HostedComponent, MONITORING_CERTIFICATE, nameOf, podLabels } from '../names.js';
import { type Alert, controlPlaneAlerts, publisherAlert } from './alerts.js';

/** Kubernetes lets this group read metrics and health, and nothing else. */
const SCRAPER: Leaf = {
  name: MONITORING_CERTIFICATE,
  commonName: 'prometheus',
  organization: 'system:monitoring',
  usages: ['client auth'],
};

/** Monitors and alerts for the Prometheus operator, each on the cluster that has its pods. */
export class ControlPlaneMonitoring extends Construct {
  constructor(scope: Construct, id: string, tenant: ResolvedTenant) {
    super(scope, id);
    if (!tenant.spec.controlPlane.monitoring.enabled) return;
    const file = new Component(this, 'control-plane', 'monitoring');
    file.include(leafCertificate(tenant, SCRAPER));
    file.addAll(podMonitors(tenant));
    file.include(prometheusRule(tenant, 'control-plane', controlPlaneAlerts(tenant)));
    // The publisher runs on the management cluster even when the other pods are on a host.
    const besidePublisher = hostOf(tenant) ? new Component(this, 'cluster', 'monitoring') : file;
    besidePublisher.include(prometheusRule(tenant, 'publisher', [publisherAlert(tenant)]));
  }
}

function podMonitors(tenant: ResolvedTenant): KubeObject[] {
  const { interval } = tenant.spec.controlPlane.monitoring;
  const secret = (key: string) => ({ name: secretNameOf(tenant, SCRAPER.name), key });
  const https = (trust: object) => ({
    port: 'https',
    scheme: 'https',
    tlsConfig: { ...trust, cert: { secret: secret('tls.crt') }, keySecret: secret('tls.key') },
  });
  const monitor = (component: HostedComponent, endpoint: object) =>
    operatorObject(tenant, 'PodMonitor', component, {
      selector: { matchLabels: podLabels(tenant, component) },
      podTargetLabels: [TENANT_LABEL],
      podMetricsEndpoints: [{ ...endpoint, interval }],
    });
  // The controller manager and the scheduler sign their own serving certificates at each start.
  const selfSigned = https({ insecureSkipVerify: true });
  return [
    monitor('etcd', { port: 'metrics' }),
    monitor('apiserver', https({ serverName: 'kubernetes', ca: { secret: secret('ca.crt') } })),
    monitor('controller-manager', selfSigned),
    monitor('scheduler', selfSigned),
  ];
}

function prometheusRule(
  tenant: ResolvedTenant,
  part: string,
  alerts: readonly Alert[],
): KubeObject {
  const { alertLabels } = tenant.spec.controlPlane.monitoring;
  const rules = alerts.map(({ severity, summary, ...rule }) => ({
    ...rule,
    labels: { ...alertLabels, severity, tenant: tenant.name, namespace: tenant.namespace },
    annotations: { summary },
  }));
  return operatorObject(tenant, 'PrometheusRule', part, {
    groups: [{ name: nameOf(tenant, part), rules }],
  });
}

function operatorObject(
  tenant: ResolvedTenant,
  kind: string,
  part: string,
  spec: object,
): KubeObject {
  const { labels } = tenant.spec.controlPlane.monitoring;
  const metadata = tenantMetadata(tenant, nameOf(tenant, part), { labels });
  return { apiVersion: 'monitoring.coreos.com/v1', kind, metadata, spec };
}
