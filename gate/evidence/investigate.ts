// Runs the experiments that the rules ask for. It holds no page: all replays go through a lab.
import type { GateSettings } from '../../config/gate-settings.js';
import { say } from '../../language/say.js';
import { OutOfTime } from '../driver/deadline.js';
import { isOrdinary, type Lab } from '../experiment/lab.js';
import { allSteps, notesOf, type Exploration, type Step, type Trail } from '../record/trail.js';
import { isIgnored, rulesOn } from '../rules/shared/registry.js';
import type { Rule, Sighting } from '../rules/shared/rule.js';

export interface Investigation {
  /** With the trails of the experiments that any user could have made. */
  exploration: Exploration;
  proofs: Sighting[];
}

type Job = (lab: Lab) => Promise<void>;

interface Options {
  onRule?: (rule: Rule) => void;
  /** Runs jobs that do not depend on each other, each with a lab. By default they take turns with the one lab. */
  runApart?: (jobs: Job[]) => Promise<void>;
}

/** What the experiments of one rule came to. */
interface Inquiry {
  rule: Rule;
  proofs: Sighting[];
  trails: Trail[];
  isCutShort?: boolean;
}

/** The outcome is in the order of the rules, whichever job ends first. */
export async function investigate(
  explored: Exploration,
  lab: Lab,
  settings: GateSettings,
  { onRule, runApart }: Options = {},
): Promise<Investigation> {
  // Each replay of a page that runs away would cost the whole limit.
  const runsAway = allSteps(explored).some(({ hang }) => hang) || notesOf(allSteps(explored), 'flood').length > 0;
  const rules = runsAway ? [] : rulesOn(settings).filter((rule) => rule.investigate);
  const inquiries = rules.map((rule): Inquiry => ({ rule, proofs: [], trails: [] }));
  const jobFor =
    (some: Inquiry[]): Job =>
    async (own) => {
      for (const inquiry of some) {
        onRule?.(inquiry.rule);
        await inquire(inquiry, explored, own);
        if (inquiry.isCutShort) break;
      }
    };
  const topics = [...new Set(rules.map(({ topic }) => topic))];
  const jobs = topics.map((topic) => jobFor(inquiries.filter(({ rule }) => rule.topic === topic)));
  await (runApart ? runApart(jobs) : jobFor(inquiries)(lab));

  const proofs = inquiries.flatMap((inquiry) => inquiry.proofs).filter((proof) => !isIgnored(proof, settings));
  const trails = [...explored.trails, ...longestOfEachVisit(inquiries.flatMap((inquiry) => inquiry.trails))];
  const ranOutOf = inquiries.some(({ isCutShort }) => isCutShort) ? 'time' : explored.ranOutOf;
  return { proofs: proofs.map(unlessServerDiffered), exploration: { ...explored, ranOutOf, trails } };
}

/** Writes into `inquiry` as it goes, so that what is known is there if the time runs out. */
async function inquire(inquiry: Inquiry, explored: Exploration, lab: Lab): Promise<void> {
  const { rule, proofs, trails } = inquiry;
  const keeping: Lab = {
    look: (plan, question) => lab.look(plan, question),
    async replay(plan) {
      const trail = await lab.replay(plan);
      if (isOrdinary(plan)) trails.push(trail);
      return trail;
    },
  };
  try {
    for await (const proof of rule.investigate?.(explored, keeping) ?? []) proofs.push({ rule, ...proof });
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    inquiry.isCutShort = true;
  }
}

/** A run that is led step by step gives a longer trail each time, with the same first step. */
function longestOfEachVisit(trails: Trail[]): Trail[] {
  const longest = new Map<Step | undefined, Trail>();
  for (const trail of trails) {
    const [opened] = trail.steps;
    if (trail.steps.length > (longest.get(opened)?.steps.length ?? 0)) longest.set(opened, trail);
  }
  return [...longest.values()];
}

/** Two runs that met different data prove nothing by how their screens differ. What they sent still counts. */
function unlessServerDiffered(sighting: Sighting): Sighting {
  const { rule, trail, suspicion } = sighting;
  const { contrast, symptom, doubt = say.findings.serverDiffered } = suspicion;
  const differed = contrast && contrast.trail.earlierWrites !== trail.earlierWrites && symptom?.kind !== 'resent';
  return differed && rule.level === 'error' ? { ...sighting, suspicion: { ...suspicion, doubt } } : sighting;
}
