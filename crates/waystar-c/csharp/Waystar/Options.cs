using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>What a query asks besides its ends. A call refuses an option that it cannot honour.</summary>
public sealed class Options : IDisposable
{
    internal readonly waystar_options Handle;

    public Options() => Check(waystar_options_new(out Handle));

    public void Dispose() => Handle.Dispose();

    Options Set(ErrorKind code)
    {
        Check(code);
        return this;
    }

    public Options Rules(Rules? rules) =>
        Set(waystar_options_set_rules(Handle, Of(rules)));

    public Options Algorithm(string name) =>
        Set(waystar_options_set_algorithm(Handle, name));

    public Options Heuristic(string name) =>
        Set(waystar_options_set_heuristic(Handle, name));

    public Options HeuristicWeight(double weight) =>
        Set(waystar_options_set_heuristic_weight(Handle, weight));

    public Options TieBreak(string name) =>
        Set(waystar_options_set_tie_break(Handle, name));

    public Options MaxExpansions(ulong expansions) =>
        Set(waystar_options_set_max_expansions(Handle, expansions));

    public Options MaxCost(double cost) =>
        Set(waystar_options_set_max_cost(Handle, cost));

    public Options MaxMemory(ulong bytes) =>
        Set(waystar_options_set_max_memory(Handle, bytes));

    public Options Nearest(bool wanted = true) =>
        Set(waystar_options_set_nearest(Handle, wanted));

    public Options Smooth(bool wanted = true) =>
        Set(waystar_options_set_smooth(Handle, wanted));

    public Options BestEffort(bool wanted = true) =>
        Set(waystar_options_set_best_effort(Handle, wanted));

    public Options Snap(double range) =>
        Set(waystar_options_set_snap(Handle, range));

    public Options Facing(Heading? heading) =>
        Set(waystar_options_set_facing(Handle, NameOf(heading)));

    public Options Within(double range) =>
        Set(waystar_options_set_within(Handle, range));

    public Options InSight(bool wanted = true) =>
        Set(waystar_options_set_in_sight(Handle, wanted));

    public Options FromFootprint(bool wanted = true) =>
        Set(waystar_options_set_from_footprint(Handle, wanted));

    public Options Avoid(ReadOnlySpan<Cell> cells) =>
        Set(waystar_options_set_avoid(Handle, First(cells), Count(cells)));

    public Options IgnoreOwnCells(bool wanted = true) =>
        Set(waystar_options_set_ignore_own_cells(Handle, wanted));

    public Options Zones(ReadOnlySpan<Cell> cells) =>
        Set(waystar_options_set_zones(Handle, First(cells), Count(cells)));

    public Options ExtraCosts(ReadOnlySpan<Cell> cells, ReadOnlySpan<double> costs) =>
        Set(waystar_options_set_extra_costs(Handle, First(cells), Exactly(costs, cells.Length, nameof(costs)), Count(cells)));

    public Options AvoidVoxels(ReadOnlySpan<Voxel> voxels) =>
        Set(waystar_options_set_avoid_voxels(Handle, First(voxels), Count(voxels)));

    public Options AvoidNodes(ReadOnlySpan<int> nodes) =>
        Set(waystar_options_set_avoid_nodes(Handle, First(Graph.Numbers(nodes)), Count(nodes)));

    public Options AvoidArcs(ReadOnlySpan<int> arcs) =>
        Set(waystar_options_set_avoid_arcs(Handle, First<nuint>(Array.ConvertAll(arcs.ToArray(), arc => (nuint)arc).AsSpan()), Count(arcs)));
}
