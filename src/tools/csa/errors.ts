import { InputError } from "../../base/errors.ts";

/** A fault of the server or the network. It ends a connection, and logging in again may cure it. */
export class ServerError extends InputError {}
