/* The instruction cache is direct-mapped, so functions that call each other many times a
 * frame lie side by side, where they cannot evict each other. */
*(.text.*updraft_landscape6survey* .text.*updraft_landscape8surveyor* .text.*6Supply4want*)
*(.text.*updraft_landscape5trees*)
*(.text.*8DrawList6stamps*)
*(.text.*updraft_canvas6canvas* .text.*updraft_canvas3pen*)
*(.text.*updraft_canvas4text*)
*(.text.copying .text.*updraft_math7convert* .text.*updraft_geometry*)
*(.text.*updraft_landscape4view* .text.*updraft_landscape7sprites*)
*(.text.*5Stage11place_model* .text.*updraft_landscape6colour4rgba*)
*(.text.*updraft_landscape8material* .text.*cosmetic_direction*)
*(.text.*4Pose5moved* .text.*4Pose6turned* .text.*4Pose6scaled* .text.*5Stage6pieces* .text.*5Brush3dab*)
*(.text.*12draw_sprites* .text.*4Seen3new*)
*(.text.*updraft_landscape4land*)
