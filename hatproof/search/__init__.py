"""Untrusted searches for witnesses. A bug here can lose a proof, never make one."""
