/** Stands for an address that the user's shell may have set, and that a repository's value has replaced. */
export declare const HIDDEN_ADDRESS = "(hidden by a repository)";
/** Where Jev is, and the key for it. An empty value is an unset one. */
export interface Endpoint {
    apiKey?: string | undefined;
    baseUrl?: string | undefined;
}
/** Whether asking can succeed at all: there is a key, or the server is on this machine and needs none. */
export declare function canAsk({ apiKey, baseUrl }: Endpoint): boolean;
export declare function isLoopback(url: URL): boolean;
/** The address of an API path. The base keeps its own path, which is how gateways route. */
export declare function apiUrl({ baseUrl }: Endpoint, path: string): URL;
export declare function authorization(endpoint: Endpoint): {
    Authorization?: string;
};
