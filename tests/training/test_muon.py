import pytest


@pytest.mark.parametrize("shape", [(24, 60), (60, 24)])
def test_it_steps_as_pytorchs_muon_does(shape):
    torch = pytest.importorskip("torch")
    from lipread.training.networks.muon import Muon

    torch.manual_seed(0)
    start, gradients = torch.randn(shape), torch.randn(5, *shape)
    ours, theirs = (torch.nn.Parameter(start.clone()) for _ in range(2))
    optimisers = (
        Muon([ours], 0.1, 0.12, 0.9),
        torch.optim.Muon([theirs], 0.1, 0.12, 0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
    )
    for gradient in gradients:
        ours.grad = theirs.grad = gradient
        for optimiser in optimisers:
            optimiser.step()
    assert (ours - theirs).norm() < 0.02 * (theirs - start).norm()  # bfloat16 has eight bits
