// The causes that code can tell by itself, each with what to do about it.
export default {
  login: {
    cause: "The agent's login is missing or has expired.",
    action: 'Log in again, or put a new token or key in .env. "cyclegate doctor" says how.',
  },
  'usage-limit': {
    cause: 'The agent has reached its usage limit.',
    action: 'Run "cyclegate run" once it has reset, or leave it to the next run.',
  },
  'rate-limit': {
    cause: "The model's server refuses more requests for now.",
    action: 'Run "cyclegate run" later, or leave it to the next run.',
  },
  credit: {
    cause: "The agent's account has no credit left.",
    action: 'Add credit, and run "cyclegate run".',
  },
  server: {
    cause: "The model's server is down, overloaded or out of reach.",
    action: 'Check the network and the server, and run "cyclegate run".',
  },
  'output-limit': {
    cause: 'The reply was longer than the model can give.',
    action: 'Use a model with a higher limit, or ask for a smaller app in "theme".',
  },
  turns: {
    cause: 'The agent ran out of turns.',
    action: 'Raise agent.maxTurns.',
  },
  timeout: {
    cause: 'The agent did not finish in time.',
    action: 'The log shows how far it got.',
  },
  'not-started': {
    cause: 'The agent could not be started.',
    action: 'Run "cyclegate doctor".',
  },
  'nothing-done': {
    cause: 'The agent reported success, but did nothing.',
    action: 'Read what it said in the log. A write may have been refused.',
  },
  'bad-answer': {
    cause: "The agent's answer could not be used.",
    action: 'Run "cyclegate run" again, or give the task a stronger model.',
  },
  repeats: {
    cause: 'Every idea repeats a published title.',
    action: 'Set or change "theme", to steer the ideas elsewhere.',
  },
  budget: {
    cause: "The run's budget is spent.",
    action: 'Raise "budget", or give a task a smaller model.',
  },
  browser: {
    cause: 'The browser is missing or failed, so the page was not judged.',
    action: 'Run "cyclegate doctor". With a working browser, "cyclegate recover" checks the page again.',
  },
  disk: {
    cause: 'The disk is full.',
    action: 'Free some space, and run again.',
  },
  git: {
    cause: "The site's repository or its remote did not take the commit.",
    action: 'Mend that, and run "cyclegate run". A page that is committed is not made again.',
  },
  signing: {
    cause: 'The commit was not signed.',
    action:
      'A scheduled run needs a signing key that asks for no passphrase or touch. Set one up, or turn signing off for the site, and run "cyclegate run".',
  },
  jekyll: {
    cause: "GitHub Pages would drop or rewrite some of the page's files, so it was not published.",
    action: 'If Jekyll does not build the site, commit an empty .nojekyll there. Then run "cyclegate run".',
  },
  changed: {
    cause: 'The page was changed after it had passed.',
    action: 'Keep it, or run "cyclegate run --force" for another page.',
  },
  other: {
    cause: 'A stage failed for a reason outside the page.',
    action: 'Mend what the finding names, and run again.',
  },
};
