// The entry of the threads among which `fleet` and `adopt` share out their repos.
import type { MoveJob } from '../../authoring/adopt/apply/repo.ts';
import { runLintedJob } from '../../authoring/lint/fleet-job.ts';
import { keepOutOfSearch } from '../../host/loading/search-path.ts';
import { serveJobs } from '../../host/process/threads.ts';
import type { FleetJob } from '../../wiring/fleet/jobs.ts';

keepOutOfSearch(process.cwd());
serveJobs(async (job: FleetJob | MoveJob) =>
  'task' in job ? runLintedJob(job) : (await import('../../authoring/adopt/apply/repo.ts')).moveRepo(job),
);
