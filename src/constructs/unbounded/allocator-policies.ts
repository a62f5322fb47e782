import type { DataMap } from '../../common/data.js';
import type { Controller } from '../../config/schema/unbounded.js';
import { allow, grant, serviceAccount } from '../../kubernetes/rbac.js';
import type { Component } from '../component.js';
import { managedMetadata } from '../metadata.js';
import { UNBOUNDED_GROUP } from './objects.js';

const ALLOCATOR = 'tenantry:unbounded-allocator';
const ALLOCATION_LABEL = `${UNBOUNDED_GROUP}/allocation-uid`;

/** A CEL expression for whether the user who sends a request holds this verb on Machines. */
const may = (verb: string) =>
  `authorizer.group('${UNBOUNDED_GROUP}').resource('machines').check('${verb}').allowed()`;

interface Policy {
  readonly name: string;
  readonly resourceRule: DataMap;
  readonly namespace?: string;
  /** A CEL expression for the requests that the policy is about. */
  readonly when: string;
  /** A CEL expression that those requests must meet. */
  readonly expression: string;
  readonly message: string;
}

const ONLY_ALLOCATORS_CLAIM: Policy = {
  name: 'allocated-machines',
  resourceRule: { apiGroups: [UNBOUNDED_GROUP], resources: ['machines'], operations: ['CREATE'] },
  when: 'object.?spec.?allocationRef.hasValue()',
  expression: may('allocate'),
  message: 'A Machine with an allocationRef can be made only with the verb "allocate" on machines.',
};

const ALLOCATORS_WRITE_ONLY_TOKENS: Policy = {
  name: 'allocator-secrets',
  resourceRule: { apiGroups: [''], resources: ['secrets'], operations: ['CREATE', 'DELETE'] },
  namespace: 'kube-system',
  // An administrator holds every verb, "allocate" included, but must not be held to this policy.
  when: `${may('allocate')} && !${may('*')}`,
  expression:
    "[request.operation == 'DELETE' ? oldObject : object].all(secret, " +
    "secret.?type.orValue('') == 'bootstrap.kubernetes.io/token' && " +
    `secret.metadata.?labels[?'${ALLOCATION_LABEL}'].orValue('') != '')`,
  message:
    'In kube-system, an allocator may touch only bootstrap tokens with the label ' +
    `${ALLOCATION_LABEL}.`,
};

/**
 * An allocator is a controller that makes Machines for a class, and join tokens for them. This
 * grants it that, with two limits that RBAC alone cannot state: no one else may make a Machine that
 * claims an allocation, and an allocator may write no other Secret in kube-system.
 */
export function addAllocatorPolicies(
  file: Component,
  namespace: string,
  allocators: readonly Controller[],
): void {
  addPolicy(file, ONLY_ALLOCATORS_CLAIM);
  addPolicy(file, ALLOCATORS_WRITE_ONLY_TOKENS);

  const grantees = allocators.map(({ name }) => serviceAccount({ name, namespace }));
  const machines = allow(['allocate', 'create'], UNBOUNDED_GROUP, 'machines');
  const tokens = allow(['create', 'delete'], '', 'secrets');
  file.addAll(grant(managedMetadata(ALLOCATOR), [machines], ...grantees));
  file.addAll(grant(managedMetadata(ALLOCATOR, 'kube-system'), [tokens], ...grantees));
}

function addPolicy(file: Component, policy: Policy): void {
  const { name, resourceRule, namespace, when, expression, message } = policy;
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const metadata = managedMetadata(`${name}.unbounded.tenantry.dev`);
  file.include({
    apiVersion,
    kind: 'ValidatingAdmissionPolicy',
    metadata,
    spec: {
      failurePolicy: 'Fail',
      matchConstraints: {
        matchPolicy: 'Equivalent',
        namespaceSelector: namespace
          ? { matchLabels: { 'kubernetes.io/metadata.name': namespace } }
          : {},
        objectSelector: {},
        resourceRules: [{ ...resourceRule, apiVersions: ['*'], scope: '*' }],
      },
      matchConditions: [{ name, expression: when }],
      validations: [{ expression, message, reason: 'Forbidden' }],
    },
  });
  file.include({
    apiVersion,
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata,
    spec: { policyName: metadata.name, validationActions: ['Deny'] },
  });
}
