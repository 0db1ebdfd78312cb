"""What hatproof writes: reports, certificates, games, pictures and LaTeX."""
