// The page's side of worker.js.

/** @typedef {typeof import("./worker.js").workerCalls} WorkerCalls */

/** @type {Worker} */
let worker;
let lastCall = 0;
/** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
const openCalls = new Map();

/** What the worker sends of its own accord goes to these. */
export const backgroundListeners = {
  /** @type {(arrival: Arrival) => void} */
  arrival() {},
  /** @type {(progress: Progress) => void} */
  progress() {},
};

/**
 * The worker takes calls in the order in which they are made.
 * @template {keyof WorkerCalls} Name
 * @param {Name} name @param {Parameters<WorkerCalls[Name]>} values
 * @returns {Promise<Awaited<ReturnType<WorkerCalls[Name]>>>}
 */
export function callWorker(name, ...values) {
  worker.postMessage({ id: ++lastCall, name, values });
  return new Promise((resolve, reject) => openCalls.set(lastCall, { resolve, reject }));
}

/** An error that the worker does not catch becomes the page's. @param {string} source @param {Uint8Array<ArrayBuffer>} module */
export function startWorker(source, module) {
  worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  worker.onmessage = ({ data: { id, result, failure, arrival, progress } }) => {
    if (arrival) backgroundListeners.arrival(arrival);
    else if (progress) backgroundListeners.progress(progress);
    else if (failure === undefined) openCalls.get(id)?.resolve(result);
    else openCalls.get(id)?.reject(new Error(failure));
    openCalls.delete(id);
  };
  return callWorker("start", module);
}
